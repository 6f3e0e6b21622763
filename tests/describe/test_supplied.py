import numpy as np
import pytest

from photogrove.describe.supplied import read_vectors
from photogrove.errors import UsageError

PHOTOS = {"1": ["2019/a.jpg"], "2": ["2019/café.jpg", "best/copy.jpg"], "3": ["image.jpg"]}
NAMES = ["2019/a.jpg", "2019/café.jpg", "image.jpg"]
VECTORS = [[0.5, 1], [-2, 3], [4, 0.25]]
CLEAN = "image.jpg,4,0.25\n2019/a.jpg,0.5,1\n2019/café.jpg,-2,3\n"


@pytest.fixture
def from_csv(tmp_path):
    def read(text, photos=PHOTOS):
        (tmp_path / "v.csv").write_bytes(text.encode())
        return read_vectors(tmp_path / "v.csv", photos)

    return read


@pytest.fixture
def from_npz(tmp_path):
    def read(**arrays):
        np.savez(tmp_path / "v.npz", **arrays)
        return read_vectors(tmp_path / "v.npz", PHOTOS)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "path,x,y\n" + CLEAN,
        "image,x,y\n" + CLEAN,
        "image,0,1\n" + CLEAN,
        ",0,1\n" + CLEAN,
        "My vectors, v. 2\n\npath,1,2\n" + CLEAN,
        "\ufeff" + CLEAN.replace("\n", ",,\r\n"),
        CLEAN.replace(",", ";").replace("0.", "0,"),
        CLEAN.replace(",", "\t").replace("-2", "−2.0E+00"),
        CLEAN.replace("2019/", ".\\2019\\"),
        CLEAN.replace("2019/", "/home/me/Pictures/2019/"),
        CLEAN.replace("2019/", ""),
        CLEAN.replace(".jpg", ""),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace("2019/café", "best/copy"),
        CLEAN + "best/copy.jpg,-2.000001,3\n",
        "path,x,y,label\n" + CLEAN.replace("\n", ",tulip\n"),
        "x,y,path\n4,0.25,image.jpg\n0.5,1,2019/a.jpg\n-2,3,2019/café.jpg\n",
        ",path,0,1\n" + "".join(f"{n},{row}\n" for n, row in enumerate(CLEAN.split())),
    ],
)
def test_a_csv_as_people_save_it(from_csv, text):
    supplied = from_csv(text)
    assert (supplied.vectors.tolist(), supplied.warnings) == (VECTORS, [])
    assert supplied.vectors.dtype == np.float32


def test_a_first_row_that_counts_is_still_a_photo(from_csv):
    assert from_csv("a.jpg,0,1,2\n", {"1": ["a.jpg"]}).vectors.tolist() == [[0, 1, 2]]


def test_extra_rows_are_named_whatever_they_hold(from_csv):
    supplied = from_csv(CLEAN + "w.jpg,1,2\nx.jpg,nan,2\ny.jpg,1\nTotal,see above\nz.jpg,1,2\n")
    assert supplied.vectors.tolist() == VECTORS
    [warning] = supplied.warnings
    assert warning.endswith("'w.jpg' (line 4), 'x.jpg' (line 5), 'y.jpg' (line 6) and 2 more")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("a.jpg", "b.jpg"), "for '2019/a.jpg'; no photo is called '2019/b.jpg'"),
        (CLEAN.replace("\n", ",(3.5)\n"), "'image.jpg' (line 1) has '(3.5)' for a number"),
        (CLEAN.replace("0.5", "nan"), "'2019/a.jpg' (line 2) has a number that is not finite"),
        (CLEAN.replace("0.5", "1e39"), "'2019/a.jpg' (line 2) has a number that is not finite"),
        (CLEAN.replace("0.5", "#N/A"), "'2019/a.jpg' (line 2) has '#N/A' for a number"),
        (CLEAN.replace("0.5", ""), "'2019/a.jpg' (line 2) has an empty cell"),
        (CLEAN.replace("4,", "4,4,"), "'image.jpg' (line 1) is of length 3, not 2"),
        (CLEAN + "best/copy.jpg,-2,3.1\n", "(line 3) against 'best/copy.jpg' (line 4)"),
        (CLEAN.replace("0.5", '"0,5"'), "line 2: the comma in '0,5' is ambiguous"),
        ("image.jpg;1,234;5\n", "the comma in '1,234' is ambiguous"),
        ("path,x,y\n", "holds no vectors"),
        ("", "holds no vectors"),
    ],
)
def test_a_bad_csv_names_its_fault(from_csv, text, message):
    with pytest.raises(UsageError) as error:
        from_csv(text)
    assert message in str(error.value)


def test_a_name_that_two_photos_share_needs_its_folder(from_csv):
    with pytest.raises(UsageError, match=r"several photos are called 'a.jpg' \(line 1\)"):
        from_csv("a.jpg,1\nx/a.jpg,2\n", {"1": ["x/a.jpg"], "2": ["y/a.jpg"]})


def test_many_missing_photos_are_counted(from_csv):
    with pytest.raises(UsageError, match=r"'1.jpg', '2.jpg', '3.jpg' and 1,996 more$"):
        from_csv("0.jpg,1\n", {str(number): [f"{number}.jpg"] for number in range(2000)})


@pytest.mark.parametrize("paths", [NAMES, [name.encode() for name in NAMES]])
def test_an_npz_in_any_order(from_npz, paths):
    supplied = from_npz(paths=paths[::-1], vectors=VECTORS[::-1])
    assert (supplied.vectors.tolist(), supplied.vectors.dtype) == (VECTORS, np.float32)


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"ids": NAMES, "vectors": VECTORS}, "but holds ids, vectors"),
        ({"paths": np.array(NAMES, object), "vectors": VECTORS}, "Python objects"),
        ({"paths": [1, 2, 3], "vectors": VECTORS}, "list of strings"),
        ({"paths": NAMES, "vectors": VECTORS[:2]}, "each of the 3 paths"),
        ({"paths": NAMES, "vectors": [1, 2, 3]}, "each of the 3 paths"),
        ({"paths": NAMES, "vectors": np.empty((3, 0))}, "holds no vectors"),
        ({"paths": NAMES, "vectors": [[1], [1e300], [2]]}, r"café.jpg' \(row 1\) .* not finite"),
    ],
)
def test_a_bad_npz_names_its_fault(from_npz, arrays, message):
    with pytest.raises(UsageError, match=message):
        from_npz(**arrays)


def test_an_absent_or_damaged_npz(tmp_path):
    with pytest.raises(UsageError, match="cannot read"):
        read_vectors(tmp_path / "v.npz", PHOTOS)
    (tmp_path / "v.npz").write_text(CLEAN, "utf-8")
    with pytest.raises(UsageError, match="is damaged"):
        read_vectors(tmp_path / "v.npz", PHOTOS)
