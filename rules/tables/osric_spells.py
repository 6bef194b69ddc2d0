"""OSRIC's spells, by class.

Open Game Content: see NOTICE.md. `saves/library/bestiary/make_spells.py` writes this file.
"""

ROWS = """\
aerial servant|cleric|6|9|aerial servant|144*level t|
affect normal fires|magic-user|1|1|affect normal fires|level r|
airy water|magic-user|5|5|airy water|level t|
alter reality|illusionist|7||||
animal friendship|druid|1|60r|animal friendship||spell
animal growth|magic-user|5|5|animal growth|level r|
animal growth|druid|5|7|animal growth|2*level r|
animal summoning i|druid|4|6|||
animal summoning ii|druid|5|7|||
animal summoning iii|druid|6|8|||
animate dead|magic-user|5|5r|||
animate dead|cleric|3|1r|||
animate object|cleric|6|9|animate object|level r|
animate rock|druid|7|9|animate rock|level r|
anti-animal shell|druid|6|1r|anti-animal shell|level t|
anti-magic shell|magic-user|6|1|anti-magic shell|level t|
anti-plant shell|druid|5|7|anti-plant shell|level t|
antipathy/sympathy|magic-user|8|60r|antipathy/sympathy|12*level t|
astral spell|magic-user|9|9|||
astral spell|cleric|7|30r|||
astral spell|illusionist|7|30r|||
atonement|cleric|5|10r|||
audible glamour|magic-user|2|2|audible glamour|2*level r|
audible glamour|illusionist|1|5|audible glamour|3*level r|
augury|cleric|2|2r|||
barkskin|druid|2|3|barkskin|4+level r|
blade barrier|cleric|6|9|blade barrier|3*level r|
bless|cleric|1|1r|blessed|6 r|
blindness|illusionist|2|2|blinded||spell
blink|magic-user|3|1|blink|level r|
blur|illusionist|2|2|blur|3+level r|
burning hands|magic-user|1|1|burning hands|1 r|
cacodemon|magic-user|7||||
call lightning|druid|3|10r|call lightning|level t|
call woodland beings|druid|4||call woodland beings||spell
change self|illusionist|1|1|change self|2d6+2*level r|
chant|cleric|2|1r|||
chaos|illusionist|5|5|confused|2d6+2*level r|
chariot of fire|druid|7|10r|chariot of fire|6+level t|
charm monster|magic-user|4|4|charmed||spell
charm person|magic-user|1|1|charmed||spell
charm person or mammal|druid|2|4|charmed||
charm plants|magic-user|7|10r|charm plants||spell
clairaudience|magic-user|3|3|clairaudience|level r|
clairvoyance|magic-user|3|3|clairvoyance|level r|
clenched fist|magic-user|8|8|clenched fist|level r|
clone|magic-user|8|10r|||
cloudkill|magic-user|5|5|cloudkill|level r|
colour spray|illusionist|1|1|||
command|cleric|1|1|commanded|1 r|
commune|cleric|5|10r|commune|3 r|
commune with nature|druid|5|10r|||
comprehend languages|magic-user|1|1r|comprehend languages|5*level r|
cone of cold|magic-user|5|5|||
confusion|magic-user|4|4|confused|2+level r|
confusion|druid|7|9|confused|level r|
confusion|illusionist|4|4|confused|level r|
conjure animals|cleric|6|9|conjure animals|2*level r|
conjure animals|illusionist|6|6|conjure animals|level r|
conjure earth elemental|druid|7|10r|conjure earth elemental|level t|
conjure elemental|magic-user|5|10r|conjure elemental|level t|
conjure fire elemental|druid|6|6r|conjure fire elemental|level t|
contact other plane|magic-user|5|10r|||
continual darkness|illusionist|3|3|||
continual light|magic-user|2|2|||
continual light|cleric|3|6|||
continual light|illusionist|3|3|||
control temperature 10 ft radius|druid|4|6|control temperature 10 ft radius|4+level t|
control weather|magic-user|6|10r|control weather|4d6*6 t|
control weather|cleric|7|10r|control weather|4d12*6 t|
control weather|druid|7|10r|control weather|8d12*6 t|
control winds|druid|5|7|control winds|level t|
create food and water|cleric|3|10r|||
create water|cleric|1|1r|||
create water|druid|2|10r|||
creeping doom|druid|7|9|creeping doom|4*level r|
crushing hand|magic-user|9|9|crushing hand|level r|
cure blindness|cleric|3|1r|||
cure critical wounds|cleric|5|8|||
cure critical wounds|druid|6|8|||
cure disease|cleric|3|10r|||
cure disease|druid|3|1r|||
cure light wounds|cleric|1|5|||
cure light wounds|druid|2|4|||
cure serious wounds|cleric|4|7|||
cure serious wounds|druid|4|6|||
dancing lights|magic-user|1|1|dancing lights|2*level r|
dancing lights|illusionist|1|1|dancing lights|2*level r|
darkness|illusionist|1|1|darkness|2d4+level r|
darkness 15 ft radius|magic-user|2|2|darkness 15 ft radius|10+level r|
deafness|illusionist|2|2|deafened||spell
death spell|magic-user|6|6|||
delayed blast fireball|magic-user|7|7|||
demi-shadow magic|illusionist|6|6|||
demi-shadow monsters|illusionist|5|5|demi-shadow monsters|level r|
detect charm|cleric|2|1r|detect charm|1 t|
detect evil|magic-user|2|2|detect evil|5*level r|
detect evil|cleric|1|1r|detect evil|10+5*level r|
detect illusion|illusionist|1|1|detect illusion|3+2*level r|
detect invisibility|magic-user|2|2|detect invisibility|5*level r|
detect invisibility|illusionist|1|1|detect invisibility|5*level r|
detect lie|cleric|4|7|detect lie|level r|
detect magic|magic-user|1|1|detect magic|2*level r|
detect magic|cleric|1|1r|detect magic|1 t|
detect magic|druid|1|3|detect magic|12 r|
detect magic|illusionist|2|2|detect magic|2*level r|
detect pits and snares|druid|1|3|detect pits and snares|4*level r|
dig|magic-user|4|4|dig|level r|
dimension door|magic-user|4|1|||
disintegrate|magic-user|6|6|||spell
dispel evil|cleric|5|8|dispel evil|level t|
dispel exhaustion|illusionist|4|4|dispel exhaustion|3*level t|
dispel illusion|illusionist|3|3|||
dispel magic|magic-user|3|3|||
dispel magic|cleric|3|6|||
dispel magic|druid|4|6|||
distance distortion|magic-user|5|6|distance distortion|level t|
divination|cleric|4|10r|||
duo-dimension|magic-user|7|7|duo-dimension|3+level r|
earthquake|cleric|7|10r|earthquake|1 r|
emotion|illusionist|4|4|emotion||spell
enchant an item|magic-user|6||||
enchanted weapon|magic-user|4|10r|enchanted weapon|5*level r|
enlarge|magic-user|1|1|enlarged|level t|
entangle|druid|1|3|entangled|1 t|
erase|magic-user|1|1|||
esp|magic-user|2|2|esp|level r|
exorcise|cleric|4||||
explosive runes|magic-user|3|3|||
extension i|magic-user|4|2|||
extension ii|magic-user|5|4|||
extension iii|magic-user|6|5|||
faerie fire|druid|1|3|faerie fire|4*level r|
false trap|magic-user|2|3r|||
fear|magic-user|4|4|frightened||spell
fear|illusionist|3|3|frightened||spell
feather fall|magic-user|1|0|feather fall|level s|
feeblemind|magic-user|5|5|feeblemind||spell
feeblemind|druid|6|8|feeblemind||spell
feign death|magic-user|3|1|feign death|6+level r|
feign death|cleric|3|2|feign death|10+level r|
feign death|druid|2|3|feign death|4+2*level r|
find familiar|magic-user|1||||
find the path|cleric|6|3r|find the path|level t|
find traps|cleric|2|5|find traps|3 t|
finger of death|druid|7|5|||spell
fire charm|magic-user|4|4|fire charm|2*level r|spell
fire seeds|druid|6||fire seeds|level t|spell
fire shield|magic-user|4|4|fire shield|2+level r|
fire storm|druid|7|9|fire storm|1 r|
fire trap|magic-user|4|3r|||
fire trap|druid|2|10r|||
fireball|magic-user|3|3|||
flame arrow|magic-user|3|3|flame arrow|level s|
flame strike|cleric|5|8|||
floating disk|magic-user|1|1|floating disk|3+level t|
fly|magic-user|3|3|flying|6*level+1d6 t|
fog cloud|illusionist|2|2|fog cloud|4+level r|
fool's gold|magic-user|2|1r|fool's gold|6*level t|
forceful hand|magic-user|6|6|forceful hand|level r|
forget|magic-user|2|2|||spell
freezing sphere|magic-user|6|6|||
friends|magic-user|1|1|friends|level r|
fumble|magic-user|4|4|fumble|level r|spell
gate|magic-user|9|9|||
gate|cleric|7|5|||
gaze reflection|illusionist|1|1|gaze reflection|1 r|
geas|magic-user|6|4|||
glass-steel|magic-user|8|8|||
glasseye|magic-user|6|1r|glasseye|level r|
globe of invulnerability|magic-user|6|1r|globe of invulnerability|level r|
glyph of warding|cleric|3||||
grasping hand|magic-user|7|7|grasping hand|level r|
guards and wards|magic-user|6|30r|guards and wards|12*level t|
gust of wind|magic-user|3|3|||
hallucinatory forest|druid|4|6|||
hallucinatory terrain|magic-user|4|10r|||
hallucinatory terrain|illusionist|3|5r|||
haste|magic-user|3|3|hasted|3+level r|
heal|cleric|6|1r|||
heat metal|druid|2|4|heat metal|7 r|
hold animal|druid|3|5|held|2*level r|spell
hold monster|magic-user|5|5|held|level r|spell
hold person|cleric|2|5|held|4+level r|spell
hold person|magic-user|3|3|held|2*level r|spell
hold plant|druid|4|6|held|level r|spell
hold portal|magic-user|1|1|hold portal|level r|
holy word|cleric|7|1|||
hypnotic pattern|illusionist|2|2|hypnotic pattern||spell
hypnotism|illusionist|1|1|hypnotism|1+level r|spell
ice storm|magic-user|4|4|ice storm|1 r|
identify|magic-user|1|10r|identify|level s|
illusory script|illusionist|3||||
imprisonment|magic-user|9|9|||
improved invisibility|illusionist|4|4|invisible|4+level r|
improved phantasmal force|illusionist|2|2|||
incendiary cloud|magic-user|8|2|incendiary cloud|1d6+4 r|
infravision|magic-user|3|1r|infravision|12+6*level t|
insect plague|cleric|5|10r|insect plague|level t|
insect plague|druid|5|7|insect plague|level t|
instant summons|magic-user|7|1|||
interposing hand|magic-user|5|5|interposing hand|level r|
invisibility|magic-user|2|2|invisible||
invisibility|illusionist|2|2|invisible||
invisibility 10 ft radius|magic-user|3|3|invisible||
invisibility 10 ft radius|illusionist|3|3|invisible||
invisibility to animals|druid|1|4|invisibility to animals|10+level r|
invisible stalker|magic-user|6|1r|||
irresistible dance|magic-user|8|5|irresistible dance|1d4+1 r|
jump|magic-user|1|1|||
knock|magic-user|2|1|||
know alignment|cleric|2|1r|know alignment|1 t|
legend lore|magic-user|6||||
levitate|magic-user|2|2|levitating|level t|
light|cleric|1|4|light|6+level t|
light|magic-user|1|1|light|level t|
light|illusionist|1|1|light|level t|
lightning bolt|magic-user|3|3|||
limited wish|magic-user|7||||
locate animals|druid|1|1r|locate animals|level r|
locate object|magic-user|2|2|locate object|level r|
locate object|cleric|3|10r|locate object|level r|
locate plants|druid|2|1r|locate plants|level r|
lower water|magic-user|6|10r|lower water|5*level r|
lower water|cleric|4|10r|lower water|level t|
mage's faithful hound|magic-user|5|5|mage's faithful hound|2*level r|
mage's sword|magic-user|7|7|mage's sword|level r|
magic aura|magic-user|1|1r|magic aura|144*level t|
magic jar|magic-user|5|1r|magic jar||spell
magic missile|magic-user|1|1|||
magic mouth|magic-user|2|2|||
magic mouth|illusionist|2|2|||
major creation|illusionist|5|10r|major creation|6*level t|
mass charm|magic-user|8|8|charmed||spell
mass invisibility|magic-user|7|7|invisible||
mass suggestion|illusionist|6|6|mass suggestion|4+4*level t|spell
massmorph|magic-user|4|10r|||
massmorph|illusionist|4|4|||
maze|magic-user|8|3|||
maze|illusionist|5|5|||
mending|magic-user|1|1|||
message|magic-user|1|1|message|5+level s|
meteor swarm|magic-user|9|9|||
mind blank|magic-user|8|1|mind blank|144 t|
minor creation|illusionist|4|10r|minor creation|6*level t|
minor globe of invulnerability|magic-user|4|4|minor globe of invulnerability|level r|
mirror image|magic-user|2|2|mirror image|2*level r|
mirror image|illusionist|2|2|mirror image|3*level r|
misdirection|illusionist|2|2|misdirection|level r|spell
mnemonic enhancement|magic-user|4|10r|mnemonic enhancement|144 t|
monster summoning i|magic-user|3|3|monster summoning i|2+level r|
monster summoning ii|magic-user|4|4|monster summoning ii|3+level r|
monster summoning iii|magic-user|5|5|monster summoning iii|4+level r|
monster summoning iv|magic-user|6|6|monster summoning iv|5+level r|
monster summoning v|magic-user|7|6|monster summoning v|6+level r|
monster summoning vi|magic-user|8|8|monster summoning vi|7+level r|
monster summoning vii|magic-user|9|9|monster summoning vii|8+level r|
move earth|magic-user|6||||
neutralise poison|cleric|4|7|||
neutralise poison|druid|3|5|||
non-detection|illusionist|3|3|non-detection|level t|
obscurement|druid|2|4|obscurement|4*level r|
paralysation|illusionist|3|3|paralyzed||spell
part water|magic-user|6|10r|part water|5*level r|
part water|cleric|6|10r|part water|level t|
pass plant|druid|5|7|||
pass without trace|druid|1|1r|pass without trace|level t|
passwall|magic-user|5|5|passwall|6+level t|
permanency|magic-user|8|2r|||
permanent illusion|illusionist|6|6|||
phantasmal force|magic-user|3|3|||
phantasmal force|illusionist|1|1|||
phantasmal killer|illusionist|4|4|phantasmal killer|level r|
phase door|magic-user|7|7|||
plane shift|cleric|5|8|||
plant door|druid|4|6|plant door|level t|
plant growth|magic-user|4|4|||
plant growth|druid|3|1r|||
polymorph object|magic-user|8|1r|||
polymorph other|magic-user|4|4|polymorphed||spell
polymorph self|magic-user|4|3|polymorph self|2*level t|
power word blind|magic-user|8|1|||
power word kill|magic-user|9|1|||
power word stun|magic-user|7|1|||
prayer|cleric|3|6|prayer|level r|
predict weather|druid|1|1r|||
prismatic sphere|magic-user|9|9|prismatic sphere|level t|
prismatic spray|illusionist|7|7|||
prismatic wall|illusionist|7|7|prismatic wall|level t|
produce fire|druid|4|6|produce fire|1 r|
produce flame|druid|2|4|produce flame|2*level r|
programmed illusion|illusionist|6|6|||
project image|magic-user|6|6|project image|level r|
project image|illusionist|5|5|project image|level r|
protection from evil|cleric|1|4|protection from evil|3*level r|
protection from evil|magic-user|1|1|protection from evil|2*level r|
protection from evil 10 ft radius|magic-user|3|3|protection from evil 10 ft radius|2*level r|
protection from evil 10 ft radius|cleric|4|7|protection from evil 10 ft radius|level t|
protection from fire|druid|3|5|||
protection from lightning|druid|4|6|||
protection from normal missiles|magic-user|3|3|protection from normal missiles|level t|
purify food and drink|cleric|1|1r|||
purify water|druid|1|1r|||
push|magic-user|1|1|||
pyrotechnics|magic-user|2|2|||
pyrotechnics|druid|3|5|||
quest|cleric|5|8|quest||spell
raise dead|cleric|5|1r|||
ray of enfeeblement|magic-user|2|2|enfeebled|level r|spell
read magic|magic-user|1|1r|read magic|2*level r|
regenerate|cleric|7|3r|||
reincarnate|druid|7|10r|||
reincarnation|magic-user|6|10r|||
remove curse|magic-user|4|4|||
remove curse|cleric|3|6|||
remove fear|cleric|1|4|||
repel insects|druid|4|1r|repel insects|level t|
repulsion|magic-user|6|6|||
resist cold|cleric|1|1r|resist cold|level t|
resist fire|cleric|2|5|resist fire|level t|
restoration|cleric|7|3r|||
resurrection|cleric|7|10r|||
reverse gravity|magic-user|7|7|||
rope trick|magic-user|2|2|rope trick|2*level t|
rope trick|illusionist|3|3|rope trick|2*level t|
sanctuary|cleric|1|4|sanctuary|2+level r|
scare|magic-user|2|2|frightened|3d4 r|spell
secret chest|magic-user|5|10r|secret chest|8640 t|
shades|illusionist|6|6|shades|level r|
shadow door|illusionist|5|2|shadow door|level r|
shadow magic|illusionist|5|5|||
shadow monsters|illusionist|4|4|shadow monsters|level r|
shape change|magic-user|9|9|shape change|level t|
shatter|magic-user|2|2|||spell
shield|magic-user|1|1|shield|5*level r|
shillelagh|druid|1|1|shillelagh|level r|
shocking grasp|magic-user|1|1|shocking grasp|1 r|
silence|cleric|2|5|silenced|2*level r|
simulacrum|magic-user|7||||
sleep|magic-user|1|1|asleep|5*level r|
slow|magic-user|3|3|slowed|3+level r|
slow poison|cleric|2|1|slow poison|6*level t|
snake charm|cleric|2|5|||
snare|druid|3|3r|||
speak with animals|cleric|2|5|speak with animals|2*level r|
speak with animals|druid|1|3|speak with animals|2*level r|
speak with dead|cleric|3|10r|||
speak with monsters|cleric|6|9|speak with monsters|level r|
speak with plants|cleric|4|10r|speak with plants|level r|
speak with plants|druid|4|10r|speak with plants|2*level r|
spectral force|illusionist|3|3|||
spell immunity|magic-user|8||||
spider climb|magic-user|1|1|spider climb|1+level r|
spirit-rack|magic-user|6||||
spiritual weapon|cleric|2|5|spiritual weapon|level r|
statue|magic-user|7|7|statue|6*level t|
sticks to snakes|cleric|4|7|sticks to snakes|2*level r|
sticks to snakes|druid|5|7|sticks to snakes|2*level r|
stinking cloud|magic-user|2|2|stinking cloud|level r|
stone shape|magic-user|5|1r|||
stone shape|druid|3|1r|||
stone tell|cleric|6|10r|stone tell|1 t|
stone to flesh|magic-user|6|6|||
strength|magic-user|2|10r|strength|6*level t|
suggestion|magic-user|3|3|suggestion|6+6*level t|
suggestion|illusionist|3|3|suggestion|4+4*level t|spell
summon insects|druid|3|1r|summon insects|level r|
summon shadow|illusionist|5|5|summon shadow|1+level r|
symbol|magic-user|8|8|||
symbol|cleric|7|3|symbol|level t|spell
telekinesis|magic-user|5|5|telekinesis|2+level r|
teleport|magic-user|5|2|||
temporal stasis|magic-user|9|9|||
time stop|magic-user|9|9|||
tiny hut|magic-user|3|3|tiny hut|6*level t|
tongues|magic-user|3|3|tongues|level r|
tongues|cleric|4|7|tongues|1 t|
transformation|magic-user|6|6|transformation|level r|
transmute metal to wood|druid|7|9|||
transmute rock to mud|magic-user|5|5|||
transmute rock to mud|druid|5|7|||
transport via plants|druid|6|3|||
trap the soul|magic-user|8||||
tree|druid|3|5|tree|6+level t|
trip|druid|2|4|trip|level t|spell
true seeing|cleric|5|8|true seeing|level r|
true sight|illusionist|6|3|true sight|level r|
turn wood|druid|6|8|turn wood|4*level r|
unseen servant|magic-user|1|1|unseen servant|6+level t|
vanish|magic-user|7|2|||
veil|illusionist|6|3|veil|level t|
ventriloquism|magic-user|1|1|ventriloquism|2+level r|
ventriloquism|illusionist|2|2|ventriloquism|4+level r|
vision|illusionist|7|7|||
wall of fire|magic-user|4|4|||
wall of fire|druid|5|7|||
wall of fog|illusionist|1|1|wall of fog|2d4+level r|
wall of force|magic-user|5|5|wall of force|1+level t|
wall of ice|magic-user|4|4|wall of ice|level t|
wall of iron|magic-user|5|5|||
wall of stone|magic-user|5|5|||
wall of thorns|druid|6|8|wall of thorns|level t|
warp wood|druid|2|4|||
water breathing|magic-user|3|3|water breathing|level r|
water breathing|druid|3|5|water breathing|6*level t|
weather summoning|druid|6|10r|||
web|magic-user|2|2|webbed|2*level t|
wind walk|cleric|7|1r|wind walk|6*level t|
wish|magic-user|9||||
wizard eye|magic-user|4|10r|wizard eye|level r|
wizard lock|magic-user|2|2|||
word of recall|cleric|6|1|||
write|magic-user|1|1r|write|6*level t|
"""
