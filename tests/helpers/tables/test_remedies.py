"""A message lists every problem, and its remedy works when it is pasted in as it stands."""

import ast
import inspect
import re

import numpy as np
import pandas as pd
import pytest

import helpers as h
from helpers._course.checking.stumbles import sentence_for

SETTING = re.compile(r"""(\w+)=("[^"]*"|'[^']*'|\[.*?\]|\{.*?\}|\w+)""")
READING = inspect.signature(h.read_table).parameters
AREAS = [1200 + 37 * n for n in range(40)]


def table(header, cells, separator=","):
    rows = [
        separator.join(map(str, [area, cells(n), 2 * area + n % 3])) for n, area in enumerate(AREAS)
    ]
    return "\n".join([separator.join(["面积", header, "price"]), *rows])


def follow(path, setting):
    """Take that setting as a message offers it, until the file goes through."""
    options, messages = {}, []
    while len(messages) < 3:
        try:
            rows = h.read_table(path, **{k: v for k, v in options.items() if k in READING})
            return h.prepare(
                rows, "price", **{k: v for k, v in options.items() if k not in READING}
            ), messages
        except ValueError as error:
            messages.append(str(error))
            offered = dict(reversed(SETTING.findall(str(error))))
            options[setting] = ast.literal_eval(offered[setting])
    pytest.fail("\n".join(messages))


FILES = {
    "encoding": table("rooms", lambda n: n % 4).encode("gbk"),
    "decimal": table("rate", lambda n: f"1.{100 + n * 7 % 50}", ";").encode(),
    "text_columns": table("ticket", lambda n: f"PC {n}" if n % 9 == 1 else n * 91).encode(),
    "day_first": table("sold", lambda n: f"{1 + n % 12}/{1 + n % 5}/2025").encode(),
    "missing": table("age", lambda n: n if n % 8 else -999).encode(),
    "unreadable_as_gaps": table("age", lambda n: n if n % 8 != 1 else "暂无").encode(),
    "names": table("rooms", lambda n: f"{n % 4},{n % 3}").encode(),
    "header_line": table("2025", lambda n: n % 4).replace("面积", "1", 1).encode(),
}


@pytest.mark.parametrize("setting", FILES)
def test_following_the_remedy_works_at_once_and_damages_nothing(tmp_path, setting):
    (tmp_path / "flats.csv").write_bytes(FILES[setting])
    data, (message,) = follow(tmp_path / "flats.csv", setting)
    assert message.startswith("flats.csv") and f"{setting}=" in message
    assert sorted(np.append(data.X_train.iloc[:, 0], data.X_test.iloc[:, 0])) == AREAS
    assert (tmp_path / "flats.csv").read_bytes() == FILES[setting]


def test_one_message_lists_every_problem_and_shows_no_source(tmp_path):
    (tmp_path / "a.csv").write_text("a;b;c\n1.200;1;5 kg\n950;x;7 lb\n3;4;8 kg\nTotal;5;6 kg\n")
    with pytest.raises(ValueError) as caught:
        h.read_table(tmp_path / "a.csv")
    shown = "\n".join(caught.value._render_traceback_())
    assert all(part in shown for part in ("a.csv", '"1.200"', '"x"', '"7 lb"'))
    assert ".py" not in shown


def test_a_file_in_another_folder_is_pointed_to(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Mine.csv").write_text("a\n1\n")
    with pytest.raises(ValueError, match="write 'Mine.csv'") as caught:
        h.read_table(h.DATA_FOLDER / "mine.csv")
    assert "upload" not in str(caught.value)


def test_a_header_that_lacks_a_name_is_blamed_and_not_the_rows(tmp_path):
    (path := tmp_path / "a.csv").write_text("area,price\na,48.5,963\nb,87.4,1626\nc,38,902\n")
    with pytest.raises(ValueError, match="Line 1 has 2 names, but the rows have 3 cells"):
        h.read_table(path)
    assert h.read_table(path, names=["id", "area", "price"])["price"].tolist() == [963, 1626, 902]
    with pytest.raises(ValueError, match="You gave 4 names"):
        h.read_table(path, names=[*"abcd"])


def test_a_target_of_text_is_answered_with_the_columns_that_could_be_one():
    with pytest.raises(
        ValueError, match=r"could be the target: \['bill length', .*'year'\]"
    ) as said:
        h.prepare(h.load_penguins(), "species")
    assert "44:30" not in str(said.value)
    laps = pd.DataFrame({"lap": [f"44:{n:02}" for n in range(30)], "age": range(30)})
    with pytest.raises(ValueError, match="44.5 for 44:30"):
        h.prepare(laps, "lap")


@pytest.mark.parametrize("every", [2, 3, 40])
@pytest.mark.parametrize("most_have_it", [False, True])
def test_a_unit_in_only_some_cells_is_read_with_a_note(tmp_path, every, most_have_it):
    cells = [f"{a} m²" if (n % every == 1) != most_have_it else a for n, a in enumerate(AREAS)]
    pd.DataFrame({"area": cells, "n": range(40)}).to_csv(tmp_path / "a.csv", index=False)
    rows = h.read_table(tmp_path / "a.csv")
    assert rows["area"].tolist() == AREAS and "Only some cells" in rows.attrs["notes"][0]


def test_a_unit_in_only_the_new_rows_is_read_if_the_sizes_agree():
    data = h.prepare(pd.DataFrame({"area": AREAS, "price": np.arange(40.0) % 7}), "price")
    X, notes = data.encode(pd.DataFrame({"area": ["1500", "1300 sq ft"]}))
    assert X["area"].tolist() == [1500, 1300] and "in sq ft" in notes[0]
    for cell in ("120 m²", "1.5k"):
        with pytest.raises(ValueError, match="plain numbers of another size"):
            data.encode(pd.DataFrame({"area": [cell]}))


@pytest.mark.parametrize(
    ("cell", "needs_quotes"),
    [
        ("TARGET = price", True),
        ("TARGET = body mass  # a comment", True),
        ("FILE = flats.csv", True),
        ("DROP = [tax]", True),
        ("LOG_TARGET = true", False),
        ("FILE = DATA_FOLDER / 'a.csv'", False),
        ("READ_OPTIONS = dcit()", False),
        ("total = price", False),
    ],
)
def test_a_setting_with_no_quotes_is_told_to_add_them(cell, needs_quotes):
    with pytest.raises((NameError, SyntaxError)) as caught:
        exec(cell, {})
    assert ("in quotes" in sentence_for(caught.value, cell)) == needs_quotes


@pytest.mark.parametrize(
    ("value", "text"),
    [(24518.7, "24,520"), (0.38451, "0.3845"), (-1e-3, "-0.001"), (-0.0, "0"), (2009, "2009")]
    + [(8.1234e10, "81,230,000,000"), (1.5e-9, "1.5e-09"), (np.nan, "nan"), (np.inf, "inf")],
)
def test_numbers_are_shown_as_people_write_them(value, text):
    assert h.format_number(value) == text
