import os
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from photogrove.metadata.name_dates import date_in_name
from photogrove.metadata.resolve import resolve
from photogrove.metadata.sidecars import read_sidecar
from tests.metadata.made import embedded, exif, shown, takeout, xmp

UNSET = [
    *("0000:00:00 00:00:00", "    :  :     :  :  ", "", "1970:01:01 00:00:00", "unknown"),
    *("1970:01:01 01:00:00", "1969:12:31 19:00:00", "1980:01:01 00:00:09", "2000:01:01 00:03:12"),
    *("2002:12:08 12:00:00", "2008:01:01 00:00:00", "1904:01:01 00:00:00", "4501:01:01 00:00:00"),
    *("2019:02:30 10:00:00", "0001:01:01 00:00:00"),
]


@pytest.fixture
def sidecar(tmp_path):
    def read(name, data):
        (tmp_path / name).write_bytes(data)
        return read_sidecar(str(tmp_path / name))

    return read


def original(text, **tags):
    return embedded(exif=exif(DateTimeOriginal=text, **tags))


@pytest.mark.parametrize("unset", UNSET)
def test_an_unset_date_gives_way_to_each_next_source(unset, sidecar):
    def dated(details, name="a.jpg", sidecars=()):
        taken = resolve(name, details, sidecars).taken
        return taken and (taken.moment.year, taken.source)

    name, json = "IMG_20140203_040506.jpg", sidecar("a.json", takeout())
    with_xmp = embedded(exif=exif(DateTimeOriginal=unset), xmp=xmp(xmp_CreateDate="2012-03-04"))
    digitised = original(unset, DateTimeDigitized="2011:02:03 04:05:06")
    copied = sidecar("a.xmp", xmp(exif_DateTimeOriginal=unset))
    assert dated(digitised, name, [json]) == (2011, "exif")
    assert dated(with_xmp, name, [json]) == (2012, "xmp")
    assert dated(original(unset), name, [copied, json]) == (2019, "sidecar")
    assert dated(original(unset), name, [copied]) == (2014, "name")
    assert dated(original(unset)) is None


def test_the_original_beats_gps_and_modify_dates():
    block = exif(
        gps={29: "1970:01:01"},
        DateTimeOriginal="2019:07:01 10:11:12",
        DateTime="2024:02:03 04:05:06",
    )
    packet = xmp(xmp_ModifyDate="2024-02-03T04:05:06", xmp_CreateDate="2023-01-02")
    assert shown(embedded(exif=block, xmp=packet).taken) == "2019-07-01T10:11:12"


def test_a_modify_date_counts_only_if_no_editor_wrote_it():
    date = {"DateTime": "2004:02:03 04:05:06"}
    assert shown(embedded(exif=exif(**date)).taken) == "2004-02-03T04:05:06"
    assert embedded(exif=exif(**date, Software="GIMP 2.4")).taken is None
    assert original(UNSET[0], **date).taken is None


def test_a_scans_own_date_beats_the_day_of_scanning():
    block, packet = exif(DateTimeDigitized="2020:02:03 04:05:06"), xmp(photoshop_DateCreated="1958")
    assert shown(embedded(exif=block, xmp=packet).taken) == "1958"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2019-07-01 10:11:12", "2019-07-01T10:11:12"),
        ("2019/07/01 10.11.12", "2019-07-01T10:11:12"),
        ("2019-07-01T10:11:12\0\0\0", "2019-07-01T10:11:12"),
        ("2019:07:01:10:11:12", "2019-07-01T10:11:12"),
        ("20190701101112", "2019-07-01T10:11:12"),
        ("2019: 7: 1 10: 1: 2", "2019-07-01T10:01:02"),
        ("2019:07:01 10:11", "2019-07-01T10:11:00"),
        ("2019:07:01 00:00:00", "2019-07-01T00:00:00"),
        ("2019:07:01 24:11:12", "2019-07-01T00:11:12"),
        ("2019:07:01 1:11:12 PM", "2019-07-01T13:11:12"),
        ("2019:07:01 10:11:12.345+05:30", "2019-07-01T10:11:12+05:30"),
        ("2019-07-01T10:11:12-0400", "2019-07-01T10:11:12-04:00"),
        ("2019-07-01T10:11:12Z", "2019-07-01T10:11:12+00:00"),
        ("2019-07-01T10:11:12+99:00", "2019-07-01T10:11:12"),
        ("1958:01:01 00:00:00", "1958-01-01T00:00:00"),
        ("1958:07:04   :  :  ", "1958-07-04"),
        ("1958:07:00 00:00:00", "1958-07"),
        ("1958:00:00 00:00:00", "1958"),
        ("1958:  :     :  :  ", "1958"),
    ],
)
def test_spellings(text, expected):
    assert shown(original(text).taken) == expected


def test_fractions_of_a_second_order_a_burst():
    burst = [original("2019:07:01 10:11:12", SubsecTimeOriginal=s) for s in ("045", "12", "5 ")]
    assert [photo.taken.moment.microsecond for photo in burst] == [45_000, 120_000, 500_000]


def test_decades_ahead_is_undated():
    assert original(f"{datetime.now(UTC).year + 20}:07:01 10:11:12").taken is None


def test_offsets_order_a_trip_and_local_time_is_shown():
    tokyo = original("2019:07:02 08:00:00", OffsetTimeOriginal="+09:00").taken
    honolulu = original("2019:07:01 21:00:00", OffsetTimeOriginal="-10:00").taken
    assert tokyo.moment < honolulu.moment
    assert shown(honolulu) == "2019-07-01T21:00:00-10:00"


def test_the_builders_zone_changes_nothing(tmp_path):
    (tmp_path / "a.json").write_bytes(takeout())
    script = (
        "from photogrove.metadata.sidecars import read_sidecar, Details;"
        "from photogrove.metadata.resolve import resolve;"
        "print(resolve('20190701_121112.jpg', Details(), [read_sidecar('a.json')]).taken.moment)"
    )
    for zone in ("EST5EDT", "JST-9"):
        env = os.environ | {"TZ": zone, "LC_ALL": "C"}
        output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=env)
        assert output.strip() == b"2019-07-01 12:11:12+02:00"


def test_the_files_clock_beats_takeouts_utc(sidecar):
    details = resolve("a.jpg", original("2019:07:01 12:11:12"), [sidecar("a.json", takeout())])
    assert (shown(details.taken), details.taken.source) == ("2019-07-01T12:11:12", "exif")


def test_an_xmp_sidecar_corrects_a_date_but_a_copy_does_not_blunt_it(sidecar):
    file = original("2019:07:01 10:11:12", SubsecTimeOriginal="25")

    def taken(**dates):
        return resolve("a.jpg", file, [sidecar("a.xmp", xmp(**dates))]).taken

    corrected = taken(photoshop_DateCreated="1958-07")
    assert (shown(corrected), corrected.source) == ("1958-07", "sidecar")
    assert taken(exif_DateTimeOriginal="2019-07-01T10:11:12-07:00") == file.taken
    assert taken(photoshop_DateCreated="2019-07-01") == file.taken
    assert taken(xmp_CreateDate="2021-02-03T04:05:06") == file.taken


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("IMG-20190701-WA0003.jpg", "2019-07-01"),
        ("PXL_20230102_101112123.MP.jpg", "2023-01-02T10:11:12+00:00"),
        ("Screenshot 2021-03-04 at 10.11.12.png", "2021-03-04T10:11:12"),
        ("Screen Shot 2021-03-04 at 1.11.12\u202fPM (2).png", "2021-03-04T13:11:12"),
        ("Screenshot 2021-03-04 at 1.11.12 p.m..png", "2021-03-04T13:11:12"),
        ("스크린샷 2021-03-04 오후 1.11.12.png", "2021-03-04T13:11:12"),
        ("截屏2021-03-04 上午12.11.12.png", "2021-03-04T00:11:12"),
        ("Captura de pantalla 2021-03-04 a las 10.11.12.png", "2021-03-04T10:11:12"),
        ("Screenshot_20210304-101112_Maps.png", "2021-03-04T10:11:12"),
        ("Screenshot_2021-03-04-10-11-12-345_com.app.jpg", "2021-03-04T10:11:12"),
        ("Screenshot 2021-03-04 101112.png", "2021-03-04T10:11:12"),
        ("WhatsApp Image 2021-03-04 at 10.11.12 AM.jpeg", "2021-03-04T10:11:12"),
        ("signal-2021-03-04-101112.jpg", "2021-03-04T10:11:12"),
        ("photo_2021-03-04_10-11-12.jpg", "2021-03-04T10:11:12"),
        ("photo_12@04-03-2021_10-11-12.jpg", "2021-03-04T10:11:12"),
        ("IMG20210304101112.jpg", "2021-03-04T10:11:12"),
        ("00001IMG_00001_BURST20210304101112345_COVER.jpg", "2021-03-04T10:11:12"),
        ("WP_20140304_10_11_12_Pro.jpg", "2014-03-04T10:11:12"),
        ("WP_20140304_001.jpg", "2014-03-04"),
        ("20210304_987654.jpg", "2021-03-04"),
        ("2021-03-04 12345.jpg", "2021-03-04"),
        ("1958-07-04 wedding.tif", "1958-07-04"),
        ("Taufe 04.07.1958.jpg", "1958-07-04"),
        ("FB_IMG_1561975872000.jpg", "2019-07-01T10:11:12+00:00"),
        ("IMG_1234.jpg", None),
        ("DSC_2019.jpg", None),
        ("01-02-2019.jpg", None),
        ("20191301.jpg", None),
        ("120190701.jpg", None),
        ("20190701123.jpg", None),
        ("IMG_19700101_000012.jpg", None),
        ("20120304_8a7b6c5d4e_n.jpg", None),
        ("20190701-aaaa-4bbb-8ccc-0123456789ab.jpg", None),
        ("9f2ca20190701f3b8d7e6a5c4b3a2918.jpg", None),
    ],
)
def test_dates_in_names(name, expected):
    assert shown(date_in_name(name)) == expected
