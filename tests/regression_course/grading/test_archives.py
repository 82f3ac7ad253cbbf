"""Zip files, from the system and from students."""

import zipfile

import pytest

from regression_course.grading import submissions
from tests.support.made_up_class import zipped


@pytest.fixture
def find(tmp_path):
    def find(content):
        (tmp_path / "scratch").mkdir()
        (tmp_path / "in.zip").write_bytes(content)
        return submissions.find_submissions(tmp_path / "in.zip", [], tmp_path / "scratch")

    return find


def test_no_name_reaches_the_disk(find, tmp_path):
    names = [
        "../up.ipynb",
        f"{tmp_path}/absolute.ipynb",
        "a\\..\\..\\b.ipynb",
        "x" * 400 + ".ipynb",
    ]
    download = find(zipped(dict.fromkeys(names, "{}")))
    assert len(download.notebooks) == 4
    assert {path.name for path in tmp_path.rglob("*")} == {"in.zip", "scratch", *"1234"}


def test_one_students_zip_file_costs_nobody_else(find, tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "FOR_A_STUDENT", (10_000, 5))
    deep = zipped({"a.ipynb": ""})
    for _ in range(3):
        deep = zipped({"deeper.zip": deep})
    files = {
        "bomb.zip": zipped({"a.ipynb": "0" * 10**7}),
        "many.zip": zipped({f"{number}.ipynb": "" for number in range(6)}),
        "deep.zip": deep,
        "cut.zip": zipped({"a.ipynb": ""})[:30],
        "fine.zip": zipped({"a.ipynb": "", "film.mp4": "0" * 10**6, ".venv/b.ipynb": ""}),
    }
    download = find(zipped(files))
    assert list(download.notebooks) == ["fine.zip/a.ipynb"]
    causes = {name.split(".")[0]: cause for name, cause in download.refused.items()}
    assert "over" in causes["bomb"] and "5 notebooks" in causes["many"]
    assert "inside 3" in causes["deep"] and "damaged" in causes["cut"]
    assert sum(path.stat().st_size for path in (tmp_path / "scratch").iterdir()) < 50_000


def test_a_download_past_its_limit_is_refused_before_unpacking(find, tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "FOR_THE_DOWNLOAD", (10**6, 100))
    with pytest.raises(ValueError, match="holds over 1 MB"):
        find(zipped({"a.ipynb": "", "b.ipynb": "0" * 10**7}))
    assert not any((tmp_path / "scratch").iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_names_without_the_flag_keep_their_ids(find, monkeypatch, encoding):
    with monkeypatch.context() as old_program:
        old_program.setattr(
            zipfile.ZipInfo, "_encodeFilenameFlags", lambda m: (m.filename.encode(encoding), 0)
        )
        content = zipped({"学生_501_9_a.ipynb": ""})
    (name,) = find(content).notebooks
    assert name.endswith("_501_9_a.ipynb") and name.startswith("学生") == (encoding == "utf-8")
