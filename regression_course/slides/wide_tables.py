"""Cut a table that is too wide for paper into several tables, each with the names of the rows."""

from copy import copy
from unicodedata import east_asian_width

from bs4 import BeautifulSoup, Tag

# In digits, at the size of letters that printed_notes.css gives to a data frame.
WIDTH_OF_PAGE = 92
PADDING = 1.5


def fitted_to_paper(html: str) -> str:
    """Return the HTML with each wide table in it cut between its columns."""
    page = BeautifulSoup(html, "html.parser")
    for table in page.select("table"):
        # A cell that is shared by several rows or columns of values leaves no clean place to cut.
        if not table.select("table, td[colspan], td[rowspan], thead [rowspan]"):
            table.replace_with(*_pieces(table))
    return str(page)


def _pieces(table: Tag) -> list[Tag]:
    rows = [_columns_of(row) for row in table.select("tr")]
    count = max((len(row.select("td")) for row in table.select("tr")), default=0)
    if count < 2 or any(len(row) < count for row in rows):
        return [table]
    if not table.select("tbody th"):
        count -= 1  # with no index, the first column names the rows
    # Columns are counted from the right, since a row may share its name with the row above.
    names = max(sum(map(_width, row[:-count])) for row in rows)
    bands, room = list[list[int]](), 0.0
    for column in range(-count, 0):
        width = max(_width(row[column]) for row in rows)
        if width > room or not bands:
            bands.append([])
            room = WIDTH_OF_PAGE - names
        bands[-1].append(column)
        room -= width
    return [_with_only(table, count, band) for band in bands] if len(bands) > 1 else [table]


def _with_only(table: Tag, count: int, band: list[int]) -> Tag:
    piece = copy(table)
    for row in piece.select("tr"):
        cells = _columns_of(row)
        row.clear()
        for cell in map(copy, [*cells[:-count], *(cells[column] for column in band)]):
            cell.attrs.pop("colspan", None)
            row.append(cell)
    return piece


def _columns_of(row: Tag) -> list[Tag]:
    """Return the row's cell in each column. A cell that spans several columns is repeated."""
    spans = [(cell, str(cell.get("colspan"))) for cell in row.select("th, td")]
    return [cell for cell, span in spans for _ in range(int(span) if span.isdecimal() else 1)]


def _width(cell: Tag) -> float:
    """Return the width of a cell's longest word, since its text can wrap at a space."""
    words = cell.text.split() or [""]
    return PADDING + max(sum(1 + (east_asian_width(c) == "W") for c in word) for word in words)
