"""The B/X spells, by class.

Open Game Content: see NOTICE.md. `saves/library/bestiary/make_spells.py` writes this file.
"""

ROWS = """\
animate dead|magic-user|5||||
anti-magic shell|magic-user|6||anti-magic shell|12 t|
bless|cleric|2||blessed|6 t|
charm monster|magic-user|4||charmed||spell
charm person|magic-user|1||charmed||spell
clairvoyance|magic-user|3||clairvoyance|12 t|
cloudkill|magic-user|5||cloudkill|6 t|
commune|cleric|5||commune|3 t|
confusion|magic-user|4||confused|12 r|
conjure elemental|magic-user|5||||
contact higher plane|magic-user|5||||
continual light|magic-user|2||||
continual light|cleric|3||||
control weather|magic-user|6||||
create food|cleric|5||||
create water|cleric|4||||
cure disease|cleric|3||||
cure light wounds|cleric|1||||
cure serious wounds|cleric|4||||
death spell|magic-user|6||||spell
detect evil|magic-user|2||detect evil|2 t|
detect evil|cleric|1||detect evil|6 t|
detect invisibility|magic-user|2||detect invisibility|6 t|
detect magic|magic-user|1||detect magic|2 t|
detect magic|cleric|1||detect magic|2 t|
dimension door|magic-user|4||dimension door|1 r|
disintegrate|magic-user|6||||spell
dispel evil|cleric|5||||
dispel magic|magic-user|3||||
esp|magic-user|2||esp|12 t|
feeblemind|magic-user|5||feeblemind||spell
find traps|cleric|2||find traps|2 t|
fireball|magic-user|3||||
floating disk|magic-user|1||floating disk|6 t|
fly|magic-user|3||flying|1d6+level t|
geas|magic-user|6||||
growth of animal|cleric|3||growth of animal|12 t|
growth of plants|magic-user|4||||
hallucinatory terrain|magic-user|4||||
haste|magic-user|3||hasted|3 t|
hold monster|magic-user|5||held|6+level t|spell
hold person|cleric|2||held|9 t|spell
hold person|magic-user|3||held|level t|spell
hold portal|magic-user|1||hold portal|2d6 t|
infravision|magic-user|3||infravision|144 t|
insect plague|cleric|5||||
invisibility|magic-user|2||invisible||
invisibility 10 ft radius|magic-user|3||invisible||
invisible stalker|magic-user|6||||
knock|magic-user|2||knock|1 r|
know alignment|cleric|2||know alignment|1 r|
levitate|magic-user|2||levitating|6+level t|
light|cleric|1||light|12 t|
light|magic-user|1||light|6+level t|
lightning bolt|magic-user|3||||
locate object|magic-user|2||locate object|2 t|
locate object|cleric|3||locate object|6 t|
lower water|magic-user|6||lower water|10 t|
magic jar|magic-user|5||||
magic missile|magic-user|1||magic missile|1 t|
massmorph|magic-user|4||||
mirror image|magic-user|2||mirror image|6 t|
move earth|magic-user|6||move earth|6 t|
neutralise poison|cleric|4||||
part water|magic-user|6||part water|6 t|
passwall|magic-user|5||passwall|3 t|
phantasmal force|magic-user|2||||
polymorph other|magic-user|4||polymorphed||
polymorph self|magic-user|4||polymorph self|6+level t|
projected image|magic-user|6||projected image|6 t|
protection from evil|cleric|1||protection from evil|12 t|
protection from evil|magic-user|1||protection from evil|6 t|
protection from evil 10 ft radius|magic-user|3||protection from evil 10 ft radius|12 t|
protection from evil 10 ft radius|cleric|4||protection from evil 10 ft radius|12 t|
protection from normal missiles|magic-user|3||protection from normal missiles|12 t|
purify food and water|cleric|1||||
quest|cleric|5||||
raise dead|cleric|5||||
read languages|magic-user|1||read languages|2 t|
read magic|magic-user|1||read magic|1 t|
reincarnation|magic-user|6||||
remove curse|magic-user|4||||
remove curse|cleric|3||||
remove fear|cleric|1||remove fear|2 t|
resist cold|cleric|1||resist cold|6 t|
resist fire|cleric|2||resist fire|2 t|
shield|magic-user|1||shield|2 t|
silence|cleric|2||silenced|12 t|
sleep|magic-user|1||asleep|4d4 t|
snake charm|cleric|2||||
speak with animals|cleric|2||speak with animals|6 t|
speak with plants|cleric|4||speak with plants|3 t|
sticks to snakes|cleric|4||sticks to snakes|6 t|
stone to flesh|magic-user|6||||
striking|cleric|3||striking|1 t|
telekinesis|magic-user|5||||
teleport|magic-user|5||||
transmute rock to mud|magic-user|5||||
ventriloquism|magic-user|1||ventriloquism|2 t|
wall of fire|magic-user|4||||
wall of ice|magic-user|4||wall of ice|12 t|
wall of stone|magic-user|5||||
water breathing|magic-user|3||water breathing|144 t|
web|magic-user|2||webbed|48 t|
wizard eye|magic-user|4||wizard eye|6 t|
wizard lock|magic-user|2||||
"""
