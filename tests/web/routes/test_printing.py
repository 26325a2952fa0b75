import io

from pypdf import PdfReader

from tests.printing.louis import needs_liblouis
from tests.web.auditing import ZOOMED, overflow, small_targets, violations


def downloaded(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).press("Enter")
    return started.value.suggested_filename, started.value.path().read_bytes()


@needs_liblouis
def test_the_page_is_accessible_and_its_forms_download(server, visit):
    page = visit(f"{server.url}/print/twilight", **ZOOMED)
    assert (violations(page), small_targets(page)) == ([], [])
    assert overflow(page) <= 0

    in_print = page.get_by_role("form", name="To print")
    for choice in ("Français", "Letter", "Large print"):
        in_print.get_by_label(choice).check()
    name, content = downloaded(page, "Download the PDF")
    pdf = PdfReader(io.BytesIO(content))
    assert (name, pdf.root_object["/Lang"]) == ("twilight-fr-large.pdf", "fr")
    assert round(pdf.pages[0].mediabox.height) == 792

    page.get_by_label("Cells in a line").fill("20")
    name, content = downloaded(page, "Download the labels")
    assert (name, max(map(len, content.replace(b"\f", b"").splitlines()))) == ("twilight-en.brf", 20)


def test_a_pdf_is_made_once(http):
    """Two that were made apart would differ in their dates and ids."""
    first, second = (http.get(f"/print/detonator/file?cells={cells}") for cells in (20, 30))
    assert first.headers["content-type"] == "application/pdf"
    assert first.content == second.content


def test_a_bad_choice_is_named_on_the_form(http):
    for query, message in {
        "paper=<b>": "There is no paper size &#39;&lt;b&gt;&#39;.",
        "format=brf&lines=2": "A braille page takes 4 to 100 lines",
        "format=exe": "must end in .pdf",
        "lang=xx": "There is no language",
    }.items():
        reply = http.get(f"/print/twilight/file?{query}")
        assert (reply.status_code, message in reply.text, "<form" in reply.text) == (422, True, True)
    assert http.get("/print/chess").status_code == 404
