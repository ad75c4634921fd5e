"""CSV and Markdown, names that stay text, and files that are written whole or not at all."""

import csv
import html.parser
import io
import os
import re
import resource

import pytest

NAMES = [
    "=1+1", "+sum", "-neg", "@someone", 'say "a,b"', "<b>bold</b>", "a|b", "a\\|b", "`tick`", "*x* _y_ ~~z~~",
    "[link](page)x", "![image](page)x", "&amp;", "# heading", "`www.example.org", "a\x1b[2Jclear", "\u202eturned", "tab\there",
]


@pytest.fixture
def odd(cli):
    return [cli.profile(side, {name: (1, cost) for name in NAMES}) for side, cost in (("1. <i>a", 100), ("b|*b*", 300))]


class Rendered(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(text)

    def handle_starttag(self, tag, _attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data.replace("\u2060", ""))


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text), strict=True))


def test_csv(cli, pair):
    found = {row["function"]: row for row in read_csv(cli.text("diff", "--format=csv", *pair))}
    assert list(found)[:4] == ["parse", "sort", "old", "fresh"] and len(found) == 6
    columns = [f"{figure}_{side}" for figure in ("self", "calls") for side in ("before", "after", "delta")]
    assert [found["sort"][column] for column in columns] == ["600", "500", "-100", "5", "3", "-2"]
    assert [found["old"][column] for column in columns] == ["40", "", "-40", "7", "", "-7"]
    assert found["main"]["inclusive_delta"] == "100"
    assert read_csv(cli.text("show", "--format=csv", "before"))[0]["self"] == "600"


def test_csv_holds_no_formula(cli, odd):
    rows = read_csv(cli.text("diff", "--match=exact", "--format=csv", *odd))
    assert {"'=1+1", "'+sum", "'-neg", "'@someone", 'say "a,b"'} <= {row["full_name_after"] for row in rows}
    assert not [field for row in rows for field in row.values() if re.match(r"[=+@]|-\D", field)]


def test_markdown_renders_names_as_text(cli, odd):
    cli.run("diff", "--match=exact", "--fail-above=900%", "-o", "report.md", *odd)
    extensions = ["-e", "table", "-e", "autolink", "-e", "strikethrough"]
    page = Rendered(cli.tool("cmark-gfm", "--unsafe", *extensions, "report.md"))
    assert page.tags <= set("h3 h4 p table thead tbody tr th td strong code ol li br blockquote".split())
    names = [row["name"] for row in cli.json("diff", "--match=exact", *odd)["functions"] if row["name"] != "main"]
    assert {*filter(str.isprintable, names), "a\\|b", "`tick`", *odd, "Findings"} <= set(page.texts)


@pytest.mark.parametrize("name", ["text", "json", "csv", "markdown", "callgrind", "cachegrind", "folded"])
def test_no_format_carries_control_characters(cli, odd, name):
    done = cli.run("diff", f"--format={name}", *odd)
    assert "clear" in done.stdout
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", done.stdout + done.stderr)


def test_folded_stacks_from_calls_are_called_an_estimate(cli, pair):
    done = cli.run("diff", "--format=folded", *pair)
    stacks = ["main 10 10", "main;fresh 0 30", "main;old 40 0", "main;parse 300 510", "main;sort 600 500", "main;steady 50 50"]
    assert sorted(done.stdout.splitlines()) == stacks and "estimate" in done.stderr


def test_normalised_symbols_add_up_to_their_row(cli):
    clones = cli.write("clones", "events: Ir\n" + "".join(f"fn=f.isra.{n}\n1 {cost}\n" for n, cost in enumerate((1, 1, 1, 9))))
    (row,) = cli.json("diff", "--normalise=0.5", clones, clones)["functions"]
    assert row["after"]["self"] == sum(symbol["self"] for symbol in row["after"]["symbols"]) == 6


def test_a_decimal_comma_reaches_only_people(cli):
    cli.tool("localedef", "-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8")
    german = os.environ | {"LOCPATH": str(cli.folder), "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "en"}
    german["ASAN_OPTIONS"] = "detect_leaks=0"  # glibc's newlocale() leaks its copy of LOCPATH.
    files = [cli.profile(side, {"work": (1, cost)}) for side, cost in (("a", 1234567), ("b", 9876543))]
    assert "+3,70 M" in cli.text("diff", "--normalise=0.5", *files, env=german)
    for options in ("json --compute=ratio", "csv --compute=ratio", "callgrind", "cachegrind", "folded"):
        arguments = ["diff", "--normalise=0.5", *f"--format={options}".split(), *files]
        assert cli.text(*arguments, env=german) == cli.text(*arguments)


def test_json_keeps_any_bytes(cli, odd):
    symbols = [row["after"]["symbols"][0]["name"] for row in cli.json("diff", "--match=exact", *odd)["functions"]]
    assert sorted(symbols) == sorted(["main", *NAMES])
    latin = cli.write(os.fsdecode(b"caf\xe9"), b"events: Ir\nfn=caf\xe9\n1 5\n")
    assert cli.json("show", latin)["functions"][0]["name"] == "café"


@pytest.mark.parametrize("name", ["text", "json", "csv", "markdown", "callgrind", "cachegrind"])
def test_zero_and_negative_totals(cli, name):
    zero = cli.write("zero", "events: Ir\nfn=a\n1 5\nfn=b\n1 -5\n")
    other = cli.write("other", "events: Ir\nfn=a\n1 -9\n")
    for files in ((zero, other), (other, zero), (zero, zero)):
        assert not re.search(r"\b(nan|inf)\b", cli.text("diff", f"--format={name}", *files), re.IGNORECASE)


@pytest.mark.parametrize("name, start", [("a.csv", "function,"), ("a.md", "### "), ("a.json", "{"), ("callgrind.out.diff", "# callgrind")])
def test_the_file_name_tells_the_format(cli, pair, name, start):
    assert cli.text("diff", "-o", name, *pair) == ""
    assert cli.read(name).startswith(start)


@pytest.mark.parametrize("name", ["text", "callgrind"])
def test_an_input_is_never_overwritten(cli, pair, name):
    original = cli.read("after")
    os.link(cli.folder / "after", cli.folder / "hard")
    os.symlink("after", cli.folder / "soft")
    for path in ("after", "./after", "hard", "soft"):
        assert path in cli.error("diff", f"--format={name}", "-o", path, *pair)
    assert cli.read("after") == original


def test_a_failed_write_keeps_the_old_file(cli, pair):
    cli.write("out.callgrind", "old")

    def limit_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

    assert "too large" in cli.error("diff", "-o", "out.callgrind", *pair, preexec_fn=limit_size)
    assert cli.read("out.callgrind") == "old"
    assert sorted(os.listdir(cli.folder)) == ["after", "before", "out.callgrind"]


def test_a_full_disk_and_a_missing_folder(cli, pair):
    with open("/dev/full", "w") as full:
        assert "No space left" in cli.error("diff", "--format=csv", *pair, stdout=full)
    assert "nowhere/a.csv" in cli.error("diff", "-o", "nowhere/a.csv", *pair)


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write to a read-only folder")
def test_a_read_only_folder(cli, pair):
    (cli.folder / "locked").mkdir(0o555)
    assert "Permission denied" in cli.error("diff", "-o", "locked/a.csv", *pair)
