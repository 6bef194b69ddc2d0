"""The built-in tables are CSV files in this package. NOTICE.md has their sources and licences."""

import csv
import pkgutil


def read(table: str) -> list[dict[str, str]]:
    content = pkgutil.get_data(__package__, f"{table}.csv") or b""
    return list(csv.DictReader(content.decode().splitlines()))
