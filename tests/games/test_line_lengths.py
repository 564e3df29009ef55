from django.conf import settings

LONGEST = 160


def test_no_template_style_sheet_or_script_has_a_line_over_160_characters():
    folders = [settings.ASSETS / name for name in ("templates", "static/css", "static/js")]
    files = [file for folder in folders for file in folder.rglob("[!.]*.*")]
    assert {".html", ".css", ".js"} <= {file.suffix for file in files}
    too_long = [
        f"{file.relative_to(settings.ASSETS)}:{number}"
        for file in files
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1)
        if len(line) > LONGEST
    ]
    assert too_long == []
