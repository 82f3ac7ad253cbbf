import csv
import io
import zipfile
from datetime import date
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from helpers import DATA_FOLDER, find_column, load_wine, read_table

NAMES = ["area", "rooms", "price"]
ROWS = [
    [52.5, 2, 1810.5], [71.0, 3, 2400.0], [38.2, 1, 1295.25],
    [95.4, 4, 3310.0], [64.0, 2, 2150.75], [120.3, 5, 4020.0],
]  # fmt: skip
CLEAN = "".join(",".join(map(str, row)) + "\n" for row in [NAMES, *ROWS])
BODY = CLEAN.partition("\n")[2]
DECIMAL_COMMAS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read_text(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read_text


def workbook(tmp_path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "TABLE.XLSX")
    return tmp_path / "TABLE.XLSX"


def assert_clean(table, names=NAMES):
    assert list(table.columns) == names
    assert table.to_numpy().tolist() == ROWS


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("decimal", ".,")
@pytest.mark.parametrize(
    "title",
    [
        [],
        [["Flats"], []],
        [["Flats", "", ""]],
        [["Sold; March, 2026"]],
        [["Year", 2026], ["By", "us"]],
    ],
)
def test_every_combination_of_habits_gives_the_clean_table(read, separator, decimal, title):
    generator = np.random.default_rng(len(title))
    for ending in ("\n", "\r\n", "\r"):
        has_bom, padded, extra_cell, blank_rows = generator.integers(2, size=4)
        bom, pad = "\ufeff" if has_bom else "", " " if padded else ""
        rows = [[pad + str(c).replace(".", decimal) + pad for c in row] for row in [NAMES, *ROWS]]
        if extra_cell:
            rows = [[*row, ""] for row in rows]
        if blank_rows:
            rows[3:3] = [[], ["", "", ""]]
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator=ending).writerows(title + rows)
        assert_clean(read(bom + text.getvalue()))


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + DECIMAL_COMMAS,
        CLEAN.replace("52.5", "５２．５"),
        "Flats, March, all districts\n\n" + CLEAN,
        "Flats, March\n" + CLEAN,
        '"Flats,\nsold in March"\n' + CLEAN,
        'Flats with a 40" screen\n' + CLEAN,
        CLEAN.replace("area", '"area\n"'),
        CLEAN.replace(",", "，"),
        "# one\n# two\n" + CLEAN,
        CLEAN.replace("1810.5", '"1,810.5"'),
        CLEAN.replace("1810.5", "1.8105E+03"),
        DECIMAL_COMMAS.replace("1810,5", "1.810,5").replace("2400,0", "2.400"),
        DECIMAL_COMMAS.replace("1810,5", "1\u202f810,5"),
        CLEAN + "Source: the council\n",
        CLEAN + ",,14986.5\n",
        CLEAN + "Total,17,1\n\nSource: me,,\n",
        "".join("," + line for line in CLEAN.splitlines(True)),
    ],
)
def test_more_habits(read, text):
    assert_clean(read(text))


@pytest.mark.parametrize("text", [BODY, DECIMAL_COMMAS.partition("\n")[2], "Flats\n\n" + BODY])
def test_no_header(read, text):
    assert_clean(read(text), ["column 1", "column 2", "column 3"])


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("a b\n1  2\n", {"separator": " "}, {"a": [1], "b": [2]}),
        ("area price\n50 200\n62 300\n", {}, {"area": [50, 62], "price": [200, 300]}),
        (
            'a b\tname\n 1.5   2\t"x y"\n\n3.0  4\t"z"\n',
            {},
            {"a": [1.5, 3], "b": [2, 4], "name": ["x y", "z"]},
        ),
        ("flat size\tn\n52 m2\t1\n71 m2\t2\n", {}, {"flat size": [52, 71], "n": [1, 2]}),
        ("day of sale,n\n1 Mar 2025,1\n", {}, {"day of sale": ["1 Mar 2025"], "n": [1]}),
        ("a;b\n1.5;1\n2,5;2\n", {}, {"a": [1.5, 2.5], "b": [1, 2]}),
        (
            "zip,id\n00501,990000200001011234\n",
            {},
            {"zip": ["00501"], "id": ["990000200001011234"]},
        ),
        ("garage,n\nNone,1\n", {}, {"garage": ["None"], "n": [1]}),
        (
            "kind,school\n1Fam,2. College\n2Fam,1. Primary\n",
            {},
            {"kind": ["1Fam", "2Fam"], "school": ["2. College", "1. Primary"]},
        ),
        ("kids,n\n" + "1,1\n2,1\n3+,1\n" * 4, {}, {"kids": ["1", "2", "3+"] * 4, "n": [1] * 12}),
        ("a,b\n" + "1,2\n" * 300 + "3,4,,\n", {}, {"a": [1] * 300 + [3], "b": [2] * 300 + [4]}),
        ("floor area\n50 m2\n", {}, {"floor area": [50]}),
        ("a,b\n1,2\nUnknown,3\n", {"gaps": ["unknown"]}, {"a": [1, np.nan], "b": [2, 3]}),
        (",low,high,4046\n0,1,2,3\n", {}, {"column 1": [0], "low": [1], "high": [2], "4046": [3]}),
        ("views,n\n5万,1\n7万,2\n1.5亿,3\n", {}, {"views": [5, 7, 15_000], "n": [1, 2, 3]}),
        ("a,a\n1,2\n", {}, {"a": [1], "a (column 2)": [2]}),
        ("a;b\n1.234;0,5\n", {}, {"a": [1234], "b": [0.5]}),
        ('a,b\n"13,100",0.5\n', {}, {"a": [13100], "b": [0.5]}),
        ("a;b\n1.200;0,5\n3.75;1\n", {}, {"a": [1.2, 3.75], "b": [0.5, 1]}),
        ("a,b\n1,1\n2,2\n10 - 12,3\n", {}, {"a": [1, 2, 11], "b": [1, 2, 3]}),
        ("age,n\n18-25,1\n26-35,2\n", {}, {"age": ["18-25", "26-35"], "n": [1, 2]}),
        ("p,n\n5 bhp,1\nnull bhp,2\n", {}, {"p": [5, np.nan], "n": [1, 2]}),
        ("a,b\n1,2\nx,3\n", {"unreadable_as_gaps": True}, {"a": [1, np.nan], "b": [2, 3]}),
        ("quality\n6\n5\n", {}, {"quality": [6, 5]}),
        ("Marks\n\nquality\n6\n5\n", {}, {"quality": [6, 5]}),
        ("price\n1,5\n2\n", {"separator": ";"}, {"price": [1.5, 2]}),
        ("a,b\n1.234,−2\nNA,\n3.125,4\n", {}, {"a": [1.234, np.nan, 3.125], "b": [-2, np.nan, 4]}),
        ("a;b\n1,234;0,5\n", {}, {"a": [1.234], "b": [0.5]}),
        ('a,b\n"1,234",1\n', {"decimal": "."}, {"a": [1234], "b": [1]}),
        (",price\n0,5.5\n1,6.5\n", {}, {"column 1": [0, 1], "price": [5.5, 6.5]}),
        ("1.5,cat\n2.5,cat\n", {}, {"column 1": [1.5, 2.5], "column 2": ["cat", "cat"]}),
        ("town,2025\nOslo,4\n", {"header_line": 1}, {"town": ["Oslo"], "2025": [4]}),
        ("tags,n\na;b,1\nc;d,2\n", {}, {"tags": ["a;b", "c;d"], "n": [1, 2]}),
        ('note,n\n"a\nb",1\nNA,2\n', {}, {"note": ["a\nb", "NA"], "n": [1, 2]}),
        ("zip,n\n01234,1\n", {"text_columns": ["ZIP"]}, {"zip": ["01234"], "n": [1]}),
        (
            "day,n\n2026-01-02,1\n02.01.2026,2\n",
            {},
            {"day": ["2026-01-02", "02.01.2026"], "n": [1, 2]},
        ),
    ],
)
def test_exact_results(read, text, options, expected):
    pd.testing.assert_frame_equal(read(text, **options), pd.DataFrame(expected), check_dtype=False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("38.2", "about 38"), "\"about 38\" in line 4, column 'area'"),
        ("Flats\n\n" + CLEAN.replace("38.2", "inf"), "line 6, column 'area'"),
        (CLEAN.replace("52.5", "about 52"), "line 2, column 'area'"),
        ("area,rooms,price\nm²,count,€\n" + BODY, "line 2, column 'area'"),
        ("area,rooms,price\n(m2),,EUR\n" + BODY, "line 2, column 'area'"),
        ('a,b\n"1,234",5\n950,1\n', "line 2, column 'a'.*1234.*1.234"),
        ("a;b\n1.234;1\n", "ambiguous"),
        ("a;b;c\n1.234;0,5;0.5\n" + "2;1;1\n", "ambiguous"),
        ("a;b\n1.200;1\n3.75;2\n2,5;3\n4,5;4\n", '"3.75" in line 3.*decimal=","'),
        ("area,n\n0.5 acre,1\n" + "52 sq ft,1\n61 sq ft,2\n", '"0.5 acre" in line 2.*not in sq ft'),
        ("price\n1,5\n2,5\n", "one number or two"),
        (CLEAN.replace("2400.0", "2,400.0"), "Line 3 has 4"),
        (CLEAN.replace("71.0,3", "71.0"), "Line 3 has 2"),
        (CLEAN + "Source: the council\n" + BODY, "Line 8.*note"),
        ("town,2025\nOslo,4\n", "header_line=1"),
        ("0,1,2\n" + BODY, "header_line=1"),
        ("area,n\n52 m2,1\n710 sq ft,2\n", "line 3, column 'area'.*not in m2"),
        ("area,n\n52,1\n710 sq ft,2\n", "line 3, column 'area'.*has a unit"),
        ("views,n\n3,1\n900,2\n4k,3\n", "line 4, column 'views'.*has a unit"),
        ("share,n\n20%,1\n35%,2\n0.4,3\n", "line 4, column 'share'.*not in %"),
        ("area\tprice\n50\t1.200\n40\t950\n", "line 2.*1.2, or.*1200"),
        ("a\tb\n" + "1\t950\n" * 300 + "2\t12.000\n", "line 302.*12, or.*12000"),
        ('a,b,note\n1,2,"nice\n3,4,ok\n5,6,tv 40"\n7,8,fine\n', "Line 2.*quot"),
        (CLEAN + BODY * 50 + "1,2\n" + BODY, "Line 308 has 2"),
        (CLEAN + BODY * 50 + "1,2,3,4\n" + BODY, "Line 308 has 4"),
        (CLEAN.replace("1810.5", "inf"), "line 2, column 'price'"),
        ('a,b,c\n"x,y",1,2\n"x,y",1\n3,4,5\n', "Line 3 has 2"),
        (CLEAN + BODY * 50 + '1,2,"3', "quotation mark"),
        ('n,note\n1,"a\nb"\n\n2,c\nx,d\n3,e\n', "line 6, column 'n'"),
        ("1\n" * 2_000_001, "limit is 2,000,000"),
        (",".join("abcdefghijklmnopqrst") + "\n" + "1," * 19 + "1" + "\n" * 10**6, "20,000,000"),
        ("p,n\n5 mW,1\n6 MW,2\n", "not in mW"),
        ("floor area  k\n1 2\n3 4\n5 6\n", "Line 1 has 3 names, but the rows have 2 cells"),
        ('n,note\n1,"open\n2,b\n3,c\n', "Line 2.*quot"),
        ("", "empty"),
        ("a,b\n", "no rows"),
        ("面积,价格\n1,2\n".encode("gbk"), "not UTF-8.*encoding=.*CSV UTF-8"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        ("x," * 3000, "limit is 2,000"),
    ],
    ids=lambda value: repr(value[:40]),
)
def test_ambiguous_or_broken_files_get_a_message(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("cells", "numbers", "unit"),
    [
        (["86.3 m²", "7㎡"], [86.3, 7], "m²"),
        (["1370 sq ft", "1,370.5 sq ft"], [1370, 1370.5], "sq ft"),
        (["$1401/mo", "-$5/mo"], [1401, -5], "$/mo"),
        (["239万", "NA"], [239, np.nan], "万"),
        (["12,5 %", "7%"], [12.5, 7], "%"),
        (["10 years", "1 year"], [10, 1], "years"),
        (["Rs. 1,20,000", "0"], [120_000, 0], "Rs."),
    ],
)
def test_one_unit_on_every_cell_gives_the_numbers(read, cells, numbers, unit):
    table = read("n,x\n" + "".join(f'1,"{cell}"\n' for cell in cells))
    np.testing.assert_equal(table["x"].to_numpy(), numbers)
    assert table.attrs["units"] == {"x": unit} and unit in table.attrs["notes"][0]


def test_another_encoding(read):
    assert_clean(
        read(("面积,房间数,价格\n" + BODY).encode("gbk"), encoding="gbk"),
        ["面积", "房间数", "价格"],
    )


@pytest.mark.parametrize("colour", ["white", "red"])
def test_wine_matches_pandas(colour):
    table = read_table(DATA_FOLDER / f"winequality-{colour}.csv")
    pd.testing.assert_frame_equal(table, load_wine(colour))


def test_an_untidy_workbook(tmp_path):
    rows = [[None, "Flats"], [], [None, " area", "rooms ", "price", None]]
    rows += [[None, *row] for row in ROWS[:-1]] + [[], [None, " 120,3", "5", 4020]]
    assert_clean(read_table(workbook(tmp_path, flats=rows)))


def test_workbook_messages(tmp_path):
    path = workbook(tmp_path, flats=[NAMES, *ROWS], notes=[["a"], [1], [2], ["#DIV/0!"]])
    assert_clean(read_table(path, sheet="Flats"))
    with pytest.raises(ValueError, match="sheet='flats'"):
        read_table(path)
    with pytest.raises(ValueError, match="line 4, column 'a'"):
        read_table(path, sheet="notes")
    path.write_text(CLEAN)
    with pytest.raises(ValueError, match="not really a workbook"):
        read_table(path)


def test_a_workbook_with_merged_cells_hidden_sheets_and_odd_names(tmp_path):
    rows = [["dose_x000D_\nin mg", "day"], [10, date(2025, 3, 1)], [None, date(2025, 3, 2)]]
    book = openpyxl.load_workbook(path := workbook(tmp_path, **{"Data ": rows, "old": [[1]]}))
    book["Data "].merge_cells("A2:A3")
    book["Data "]["XFD2"].number_format = "0.00"
    book["old"].sheet_state = "hidden"
    book.save(path)
    for sheet in (None, "Data ", "data"):
        table = read_table(path, sheet=sheet)
        assert table.to_dict("list") == {
            "dose in mg": [10, 10],
            "day": ["2025-03-01", "2025-03-02"],
        }


def test_an_old_workbook():
    assert_clean(read_table(Path(__file__).with_name("flats.xls")))


def test_a_sparse_workbook_is_refused_before_its_cells_are_built(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ALL1000000"] = 1
    book.save(tmp_path / "sparse.xlsx")
    with pytest.raises(ValueError, match="1,000,000,000 cells"):
        read_table(tmp_path / "sparse.xlsx")


def test_a_workbooks_formula_with_no_saved_result_is_not_a_gap(tmp_path):
    with pytest.raises(ValueError, match="B3 .*never been calculated"):
        read_table(workbook(tmp_path, flats=[["a", "b"], [1, 2], [2, "=A3*2"], [3, 6]]))


def test_text_and_workbooks_past_the_limit_are_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(100_000_001)
    with (
        zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("sheet.xml", "w") as member,
    ):
        for _ in range(51):
            member.write(bytes(10**6))
    for name in ("big.csv", "big.xlsx"):
        with pytest.raises(ValueError, match="limit is (100|50),000,000"):
            read_table(tmp_path / name)


def test_columns_are_found_whatever_their_case(read):
    table = read("Living  Area ,x,X\n1,2,3\n")
    assert [find_column(table, name) for name in ("living area", "X")] == ["Living Area", "X"]
    with pytest.raises(ValueError, match="Did you mean 'Living Area'"):
        find_column(table, "Living Arae")
    with pytest.raises(ValueError, match="by its name"):
        find_column(table, 0)


def test_the_reference_tables(reference_data):
    folder = reference_data / "tables"
    for name in (
        "clean",
        "excel-utf8",
        "decimal-comma",
        "title-above",
        "chinese-utf8",
        "no-header",
    ):
        assert read_table(folder / f"{name}.csv").to_numpy().tolist() == ROWS
    assert read_table(folder / "chinese-gbk.csv", encoding="gbk").to_numpy().tolist() == ROWS
    assert read_table(folder / "one-column.csv").to_dict("list") == {"quality": [6, 5, 7]}


def test_one_column_has_one_decimal_mark(read):
    with pytest.raises(ValueError, match='"3.75" in line 3.*decimal=","'):
        read("hours;dose\n1,5;1.200\n2,5;3.75\n", decimal=",")


@pytest.mark.parametrize(
    "labels",
    [
        ["2 BHK", "3 BHK", "4 Bedroom", "1 RK"],
        ["non-stop", "1 stop", "2 stops", "1 stop"],
        [f"{size} {kind}" for size in ("128GB", "1TB") for kind in ("SSD", "HDD")],
    ],
)
def test_labels_with_digits_are_labels(read, labels):
    assert (
        read("n,x\n" + "".join(f"1,{label}\n" for label in labels * 9))["x"][:4].tolist() == labels
    )


def test_under_one_unreadable_cell_in_a_hundred_is_a_gap_with_its_line(read):
    def areas(bad):
        cells = ["about 3" if n in bad else f"{n}.5" for n in range(200)]
        return read("Flats\n\narea,n\n" + "".join(f"{cell},1\n" for cell in cells))

    table = areas([7])
    assert table["area"].isna().tolist() == [n == 7 for n in range(200)]
    assert '"about 3": line 11.' in table.attrs["notes"][-1]
    with pytest.raises(ValueError, match="2 of 200 cells.*unreadable_as_gaps=True"):
        areas([7, 9])


def test_a_preamble_above_a_column_for_each_year(read):
    preamble = '"Source","Made up",\n\n"Updated","2026-07-01",\n\n"Land","2019","2020","2021",\n'
    table = read(preamble + '"A","1.5","","3",\n"B","4","5","6",\n')
    assert list(table) == ["Land", "2019", "2020", "2021"] and table["2021"].tolist() == [3, 6]


def test_a_last_row_that_equals_the_sum_by_chance_is_data(read):
    generator, by_chance = np.random.default_rng(0), 0
    for _table in range(200):
        counts = generator.integers(1, 6, (10, 3)) * (generator.random((10, 3)) < 0.25)
        by_chance += any((counts[-1] == counts[:-1].sum(axis=0)) & (counts[-1] > 0))
        table = read(pd.DataFrame(counts, columns=[*"abc"]).to_csv(index=False))
        assert table.to_numpy().tolist() == counts.tolist()
    assert by_chance > 5


def test_a_path_with_backslashes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data/tables").mkdir(parents=True)
    (tmp_path / "data/tables/flats.csv").write_text(CLEAN)
    assert_clean(read_table("data\tables\flats.csv"))
    assert_clean(read_table(r"data\tables\flats.csv"))


def test_the_reference_tables_that_were_refused(reference_data):
    def read(name):
        return read_table(reference_data / "tables" / f"{name}.csv")

    names = ["preamble", "last-row-is-no-total", "repeated-name", "total-then-note"]
    assert [read(name).shape for name in names] == [(14, 6), (10, 3), (12, 4), (2, 3)]
    assert read("thousands-and-points")["volume"][0] == 92703
    assert {1170, 2225} <= set(read("a-few-ranges")["area"])
