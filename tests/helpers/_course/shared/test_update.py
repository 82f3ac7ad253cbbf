"""Bringing a folder up to date loses nobody's work."""

import json
import random
import zipfile

import pytest

from helpers._course.shared.file_record import RECORD, FileRecord
from helpers._course.shared.update import update, update_from_zip


def notebook(cells):
    return json.dumps({"cells": [{"id": key, "source": cells[key]} for key in cells]}).encode()


def cells_in(path):
    return {cell["id"]: cell["source"] for cell in json.loads(path.read_bytes())["cells"]}


def edited(chance, cells, author):
    pairs = list(cells.items())
    for count in range(chance.randrange(1, 3)):
        at, text = chance.randrange(len(pairs)), f"{author}{count}"
        same_id = (pairs[at][0], text)
        pairs[at : at + 1] = chance.choice([[], [same_id], [pairs[at], (text, text)]])
    return dict(pairs)


def test_any_two_sets_of_edits_both_arrive(tmp_path):
    merges = 0
    for seed in range(200):
        chance, folder = random.Random(seed), tmp_path / str(seed)
        old = {key: key for key in "abcdef"}
        students, new = edited(chance, old, "s"), edited(chance, old, "t")
        update(FileRecord(folder), {"a.ipynb": notebook(old)}, tidy=None)
        (folder / "a.ipynb").write_bytes(notebook(students))
        report = update(FileRecord(folder), {"a.ipynb": notebook(new)}, tidy=None)
        now = cells_in(folder / "a.ipynb")
        touched = [{k for k in old | v if old.get(k) != v.get(k)} for v in (students, new)]
        if any(students.get(key) != new.get(key) for key in touched[0] & touched[1]):
            assert now == students and cells_in(folder / "a-new.ipynb") == new
            continue
        merges += bool(report.merged)
        wanted = {k: (new if k in touched[1] else students).get(k) for k in old | students | new}
        assert now == {key: text for key, text in wanted.items() if text} and not report.beside
        for version in (students, new):
            assert [key for key in now if key in version] == [key for key in version if key in now]
    assert 100 < merges < 200


def test_a_notebook_whose_ids_an_editor_replaced_is_not_merged(tmp_path):
    update(FileRecord(tmp_path), {"a.ipynb": notebook({"a": "1"})}, tidy=None)
    (tmp_path / "a.ipynb").write_bytes(notebook({"x": "work"}))
    assert update(
        FileRecord(tmp_path), {"a.ipynb": notebook({"a": "1", "b": "2"})}, tidy=None
    ).beside


def test_work_in_the_new_version_is_kept_too(tmp_path):
    for version, spare in [("1", "a.txt"), ("2", "a-new.txt"), ("3", "a-new2.txt")]:
        update(FileRecord(tmp_path), {"a.txt": version.encode()}, tidy="")
        assert (tmp_path / spare).read_text() == version
        (tmp_path / spare).write_text("work")
    assert [path.read_text() for path in tmp_path.glob("a*")] == ["work"] * 3


@pytest.mark.parametrize("names", [["a.txt"], [RECORD, "../outside.txt"], [RECORD, "/outside.txt"]])
def test_only_a_handout_is_unpacked(tmp_path, names):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name in names:
            archive.writestr(name, '{"format": 1, "files": {}}')
    with pytest.raises(ValueError, match="not a handout"):
        update_from_zip(tmp_path / "desk", tmp_path / "a.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


def hand_out(folder, cells, name="a.ipynb", picture=None):
    sheet = json.loads(notebook(cells)) | {"metadata": {"course_sheet": {}}}
    if picture:
        sheet["cells"][0]["attachments"] = pasted(picture)
    with zipfile.ZipFile(folder / "handout.zip", "w") as archive:
        archive.writestr(RECORD, '{"format": 2, "files": {}}')
        archive.writestr(name, json.dumps(sheet))
    return update_from_zip(folder, folder / "handout.zip")


def pasted(picture):
    return {"image.png": {"image/png": picture}}


def save(path, tab, **edits):
    """Save what a tab has read, as JupyterLab does. None deletes a cell."""
    content = json.loads(tab)
    cells = {cell["id"]: cell["source"] for cell in content["cells"]} | edits
    content["cells"] = [{"id": key, "source": text} for key, text in cells.items() if text]
    path.write_text(json.dumps(content))


FIRST = {"a": "typo", "b": "blank", "c": "dropped"}
FIXED = {"a": "fixed", "b": "blank", "d": "added"}


@pytest.mark.parametrize("had_saved", [True, False])
@pytest.mark.parametrize("again", [FIXED, FIXED | {"a": "fixed twice"}, FIXED | {"e": "more"}])
def test_a_fix_comes_back_after_an_open_tab_saves_over_it(tmp_path, had_saved, again):
    hand_out(tmp_path, FIRST)
    tab = (path := tmp_path / "a.ipynb").read_bytes()
    if had_saved:
        save(path, tab, b="begun")
    report = str(hand_out(tmp_path, FIXED))
    save(path, tab, b="work")
    assert hand_out(tmp_path, again).merged and cells_in(path) == again | {"b": "work"}
    assert "Close the tab" in report and len(str(hand_out(tmp_path, again)).splitlines()) == 1


@pytest.mark.parametrize("students", ["wrong", ["wr\n", "ong\n"], "their own"])
def test_a_picture_that_was_replaced_under_the_same_name_arrives(tmp_path, students):
    hand_out(tmp_path, FIRST, picture="wrong")
    sheet = json.loads((path := tmp_path / "a.ipynb").read_bytes())
    sheet["cells"][0]["attachments"], sheet["cells"][1]["source"] = pasted(students), "work"
    path.write_text(json.dumps(sheet))
    hand_out(tmp_path, FIRST, picture="better")
    hand_out(tmp_path, FIRST, picture="right")
    pictures = {
        each.name: json.loads(each.read_bytes())["cells"][0]["attachments"]
        for each in tmp_path.glob("*.ipynb")
    }
    both = {"a.ipynb": pasted("their own"), "a-new.ipynb": pasted("right")}
    assert pictures == (both if students == "their own" else {"a.ipynb": pasted("right")})
    assert cells_in(path) == FIRST | {"b": "work"}


def test_a_record_that_has_no_hashes_of_pictures_still_merges(tmp_path):
    hand_out(tmp_path, FIRST)
    sheet = json.loads((path := tmp_path / "a.ipynb").read_bytes())
    sheet["cells"][0]["attachments"], sheet["cells"][1]["source"] = pasted("right"), "work"
    path.write_text(json.dumps(sheet))
    assert hand_out(tmp_path, FIRST | {"c": "fixed"}, picture="right").merged
    assert cells_in(path) == FIRST | {"b": "work", "c": "fixed"}


def test_undoing_a_fix_on_purpose_is_an_edit_like_any_other(tmp_path):
    hand_out(tmp_path, FIRST)
    hand_out(tmp_path, FIXED)
    save(path := tmp_path / "a.ipynb", path.read_bytes(), a="typo", d=None)
    assert not hand_out(tmp_path, FIXED).merged
    hand_out(tmp_path, FIXED | {"e": "more"})
    assert cells_in(path) == {"a": "typo", "b": "blank", "e": "more"}


def test_an_open_tab_that_changed_the_fixed_cell_gets_the_fix_beside_it_once(tmp_path):
    hand_out(tmp_path, FIRST)
    tab = (path := tmp_path / "a.ipynb").read_bytes()
    hand_out(tmp_path, FIXED)
    save(path, tab, a="work")
    assert hand_out(tmp_path, FIXED).beside and not hand_out(tmp_path, FIXED).beside
    assert cells_in(tmp_path / "a-new.ipynb") == FIXED
    (tmp_path / "a-new.ipynb").unlink()
    assert not hand_out(tmp_path, FIXED | {"e": "more"}).beside
    assert cells_in(path) == FIXED | {"a": "work", "e": "more"}


@pytest.mark.parametrize("step", [1, -1])
def test_a_worked_sheet_follows_its_move(tmp_path, step):
    earlier, name = ["notebooks/exercises/a.ipynb", "notebooks/a.ipynb"][::step]
    hand_out(tmp_path, FIRST, earlier)
    save(tmp_path / earlier, tab := (tmp_path / earlier).read_bytes(), b="work")
    assert f"{earlier} -> {name}" in str(hand_out(tmp_path, FIXED, name))
    assert cells_in(tmp_path / name) == FIXED | {"b": "work"} and not (tmp_path / earlier).exists()
    save(tmp_path / earlier, tab, b="later work")
    assert "changed both copies" in str(hand_out(tmp_path, FIXED, name))
    assert [cells_in(tmp_path / each)["b"] for each in (earlier, name)] == ["later work", "work"]
