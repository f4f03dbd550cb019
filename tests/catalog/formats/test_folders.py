import pytest

import avantgarde
from avantgarde._base.errors import AvantgardeError, AvantgardeWarning

PICTURES = ["mill-1710.jpg", "quay-1725.png", "barn-1742.tif"]


@pytest.fixture
def folder(tmp_path):
    def read(*names):
        for name in names:
            (path := tmp_path / "works" / name).parent.mkdir(exist_ok=True, parents=True)
            path.touch()
        return avantgarde.inspect(tmp_path / "works")

    return read


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("mill-1871_1024.jpg", "1871"),
        ("mill-1871 (1280).jpg", "1871"),
        ("mill-1871-2048.jpg", "1871"),
        ("1871_mill_1080.jpg", "1871"),
        ("mill-1871-1920 x 1080.jpg", "1871"),
        ("mill-1871_1600×1200.jpg", "1871"),
        ("mill-1871 1600 px.jpg", "1871"),
        ("mill-1871-1875_1024.jpg", "1871-1875"),
        ("1871/mill_1024.jpg", "1871"),
        ("mill_1024.jpg", ""),
        ("mill-1871_1600.jpg", ""),
        ("mill-1871 (1920).jpg", ""),
        ("mill-1871_1333.jpg", ""),
        ("1871/mill_1600.jpg", ""),
        ("IMG_1984 copy.jpg", ""),
        ("troy-in-1862-1920.jpg", "1920"),
        ("Retreat of 1812 (1920).jpg", "1920"),
        ("Overture 1812 (1882).jpg", "1882"),
        ("paris-in-2000-1899.jpg", "1899"),
        ("mill-1795-1800.jpg", "1795-1800"),
        ("mill-1600.jpg", "1600"),
        ("1914.5_portrait-1600.jpg", "1600"),
        ("1790-1810/mill-1800.jpg", "1800"),
        ("12345678901234567890123456789012345678_1871_x.jpg", "1871"),
    ],
)
def test_a_size_in_pixels_is_no_year(folder, name, date):
    assert folder(*PICTURES, name).table.set_index("file").date[name] == date


@pytest.mark.parametrize(
    ("name", "years"),
    [
        ("Ada Elm (1840-1926) Mill.jpg", []),
        ("Mill 1906, Ada Elm (Dutch, 1840–1926).jpg", [1906, 1906]),
        ("Mill (1902-1906).jpg", [1902, 1906]),
        ("mill_1871_inv_1203.jpg", [1871, 1871]),
        ("mill 1871 no. 1903.jpg", [1871, 1871]),
        ("mill 1871 scan 2019.jfif", [1871, 1871]),
        ("Screenshot 2023-04-05 at 10.11.12.png", []),
        ("black-cat-1871.jpg", [1871, 1871]),
        ("mill_c1642.jpg", [1642, 1642]),
        ("mill 1880s.jpg", [1880, 1889]),
        ("jar 1500 BC.jpg", [-1500, -1500]),
        ("cup_480-470_bce.jpg", [-480, -470]),
    ],
)
def test_only_the_works_own_year_is_taken_from_a_name(folder, name, years):
    work = folder(*PICTURES, name).works.set_index("id").loc[name]
    assert ([] if work.reason else [work.earliest, work.latest]) == years


def test_what_stands_before_a_counter_is_no_maker(folder):
    names = [
        "1884/IMG_0001.jpg",
        "1884/_DSC_12 copy.jpg",
        "Foto_3-1890.jpg",
        "007_harbour-1891.jpg",
        "monet_3-1892.jpg",
    ]
    works = folder(*names).works.set_index("id").loc[names]
    assert works.artist.tolist() == ["", "", "", "", "Monet"]
    assert works.title.tolist() == ["IMG 0001", "DSC 12 copy", "Foto 3", "007 harbour", "3"]


def test_the_other_names_show_what_a_number_is(folder):
    works = folder("a-1871_1600.jpg", "b-1880_1600.jpg", "c-1305_1600.jpg", "d-1280.jpg", "e-1890_1800.jpg").works
    assert works.year.tolist()[:4] == [1871, 1880, 1305, 1280]
    assert works.reason[4] == "unclear date: 1890 or 1800, which may be a size in pixels"


@pytest.mark.parametrize("suffix", ["CR2", "psd", "JXL"])
def test_a_picture_that_is_not_read_has_its_reason(folder, suffix):
    works = folder(*PICTURES, f"weir-1760.{suffix}", "Thumbs.db", ".DS_Store").works
    assert works.reason.tolist()[:3] == [""] * 3
    assert works.reason[3].startswith(f"format not read: {suffix.upper()}")
    assert not works.id_is_public.any()


def test_a_folder_with_nothing_readable_says_what_it_holds(folder):
    with pytest.raises(AvantgardeError, match=r"only 2 \.nef.*as JPEG"):
        folder("a-1900.NEF", "b-1901.NEF")


@pytest.mark.parametrize("captions", [["{}.txt"], ["notes/{}.md", "{}.jpg.txt"], ["{}_en.txt", "about {}.txt"]])
def test_captions_are_not_the_works(folder, captions):
    texts = [caption.format(name[:-4]) for name in PICTURES for caption in captions]
    with pytest.warns(AvantgardeWarning, match="are its pictures. Not read: .*README"):
        assert set(folder(*PICTURES, *texts, "README.md", "LICENSE.txt").works.id) == set(PICTURES)


def test_figures_among_texts_are_not_the_works(folder):
    with pytest.warns(AvantgardeWarning, match=r"are its texts. Not read: 1 \.png"):
        catalogue = folder("a-1900.txt", "b-1901.txt", "c-1902.md", "d-1903.docx", "a-1900.png")
    assert catalogue.holds_text
    assert catalogue.works.reason.tolist() == ["", "", "", "format not read: DOCX; save it as .txt"]


def test_as_many_of_each_need_a_choice(folder):
    with pytest.raises(AvantgardeError, match=r"3 dated pictures and 4 dated texts.*Move one kind"):
        folder(*PICTURES, *(f"letter-{year}.txt" for year in range(1900, 1904)))
