"""pytest-lsp, a real client that checks each reply against the protocol, edits rule files."""

import asyncio
import os
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("DRAUGHTSMAN", str(ROOT / "target/debug/draughtsman"))
HEAD = 'variant "Mine"\nextends russian\n'

pytestmark = pytest.mark.asyncio


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Buffer:
    """An open file. In the text that it is given, `|` marks the cursor."""

    def __init__(self, client, uri):
        self.client, self.uri, self.version = client, uri, 0
        self.id = lsp.TextDocumentIdentifier(uri)

    def write(self, marked):
        lines = marked.partition("|")[0].split("\n")
        self.cursor = lsp.Position(len(lines) - 1, units(lines[-1]))
        self.text = marked.replace("|", "")
        self.version += 1
        self.client.diagnostics.pop(self.uri, None)
        if self.version == 1:
            item = lsp.TextDocumentItem(self.uri, "draughts-rules", 1, self.text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        else:
            named = lsp.VersionedTextDocumentIdentifier(self.version, self.uri)
            change = lsp.TextDocumentContentChangeWholeDocument(self.text)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(named, [change]))
        return self

    def close(self):
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.id))

    async def shows(self, *codes):
        """Waits until the diagnostics have just these codes."""
        for _ in range(3000):
            found = self.client.diagnostics.get(self.uri)
            if found is not None and tuple(it.code for it in found) == codes:
                return found
            await asyncio.sleep(0.01)
        pytest.fail(f"expected {codes}, got {found}")

    def offset(self, position):
        lines = self.text.split("\n")
        start = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
        return len("\n".join([*lines[: position.line], start]))

    def at(self, span):
        return self.text[self.offset(span.start) : self.offset(span.end)]

    def after(self, edit):
        return self.text[: self.offset(edit.range.start)] + edit.new_text + self.text[self.offset(edit.range.end) :]

    async def fixes(self):
        asked = lsp.CodeActionParams(self.id, lsp.Range(self.cursor, self.cursor), lsp.CodeActionContext([]))
        actions = await self.client.text_document_code_action_async(asked)
        return [self.after(it.edit.changes[self.uri][0]) for it in actions]

    async def completions(self, trigger=lsp.CompletionTriggerKind.Invoked):
        asked = lsp.CompletionParams(self.id, self.cursor, context=lsp.CompletionContext(trigger))
        return {it.label: it for it in await self.client.text_document_completion_async(asked)}

    async def hover(self):
        found = await self.client.text_document_hover_async(lsp.HoverParams(self.id, self.cursor))
        return found and found.contents.value

    async def definition(self):
        found = await self.client.text_document_definition_async(lsp.DefinitionParams(self.id, self.cursor))
        return found and (Path(to_fs_path(found.uri)), found.range.start.line)

    async def formatted(self):
        asked = lsp.DocumentFormattingParams(self.id, lsp.FormattingOptions(4, True))
        edits = await self.client.text_document_formatting_async(asked)
        return self.after(edits[0]) if edits else self.text

    async def tokens(self):
        found = await self.client.text_document_semantic_tokens_full_async(lsp.SemanticTokensParams(self.id))
        line = column = 0
        tokens = []
        for down, along, length, kind, _ in zip(*[iter(found.data)] * 5):
            line, column = line + down, along if down else column + along
            span = lsp.Range(lsp.Position(line, column), lsp.Position(line, column + length))
            tokens.append((self.at(span), self.client.token_types[kind]))
        return tokens


@pytest_lsp.fixture(
    config=pytest_lsp.ClientServerConfig(server_command=[BINARY, "lsp", "--stdio"]),
    params=["neovim@v0.11.0", "visual-studio-code"],
)
async def client(request, lsp_client: pytest_lsp.LanguageClient):
    lsp_client.feature(lsp.CLIENT_REGISTER_CAPABILITY)(lambda asked: None)
    server = await lsp_client.initialize_session(lsp.InitializeParams(pytest_lsp.client_capabilities(request.param)))
    lsp_client.token_types = server.capabilities.semantic_tokens_provider.legend.token_types
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def folder(tmp_path):
    odd = tmp_path / "my [rules] é"
    odd.mkdir()
    return odd


@pytest.fixture
def edit(client, folder):
    return lambda marked, name="mine.rules": Buffer(client, (folder / name).as_uri()).write(marked)


async def test_diagnostics_follow_each_edit_and_go_with_the_file(edit):
    mine = edit(HEAD + "first blak")
    (fault,) = await mine.shows("unknown-value")
    assert (mine.at(fault.range), fault.severity) == ("blak", lsp.DiagnosticSeverity.Error)
    assert "did you mean `black`?" in fault.message
    await mine.write(HEAD + "first black").shows()
    (fault,) = await mine.write(HEAD + 'test "it" { expect perft 8 }').shows("test-failed")
    assert "found 7 at depth 1" in fault.message
    mine.close()
    await mine.shows()


@pytest.mark.parametrize("mark,end", [("", "\n"), ("\ufeff", "\r\n")])
async def test_columns_are_in_utf16(edit, mark, end):
    mine = edit(f'{mark}variant "😀é"; frist black{end}extends russian{end}about "𝄞𝄞"; goal nro|mal{end}')
    found = await mine.shows("unknown-setting", "unknown-value")
    assert [mine.at(it.range) for it in found] == ["frist", "nromal"]
    assert await mine.fixes() == [mine.text.replace("nromal", "normal")]
    assert mine.at((await mine.completions())["normal"].text_edit.range) == "nromal"
    assert ('"𝄞𝄞"', "string") in await mine.tokens()
    assert (await mine.tokens())[0] == ("variant", "property")


async def test_a_child_sees_its_unsaved_parent(edit, folder):
    (folder / "house.rules").write_text(HEAD)
    child = edit('variant "Child"\nextends house\ntest "it" { expect perft 7 }', "child.rules")
    await child.shows()
    house = edit(HEAD + "setup rows 1\nfirst black\nman { move forward-diagonal, sideways }", "house.rules")
    house.write(HEAD + "board 10 x 10 checkered")
    await child.shows("test-failed")

    house.write(HEAD + "goal nromal")
    (fault,) = await child.shows("unknown-value")
    assert child.at(fault.range) == "extends house"
    assert fault.message.startswith("in house.rules, line 3: ")
    there = fault.related_information[0].location
    assert (to_fs_path(there.uri), house.at(there.range)) == (str(folder / "house.rules"), "nromal")

    house.close()
    await child.shows()


async def test_a_parent_may_be_new_or_change_on_disk(client, edit, folder):
    child = edit('variant "Child"\nextends house', "child.rules")
    await child.shows("extends-not-found")
    house = edit(HEAD, "house.rules")
    await child.shows()
    house.close()
    await child.shows("extends-not-found")
    (folder / "house.rules").write_text(HEAD)
    created = lsp.FileEvent(house.uri, lsp.FileChangeType.Created)
    client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([created]))
    await child.shows()


async def test_each_kind_of_suggestion_is_a_quick_fix(edit):
    mine = edit("")
    cases = {
        "first bl|ak": "first black",
        "fri|st black": "first black",
        "captu|er { removal immediate }": "capture { removal immediate }",
        "capture { priority most pie|ces }": "capture { priority most-pieces }",
        "draw { n|o progress 20 }": "draw { no-progress 20 }",
        "man { move forw|ard }": "man { move forward-diagonal }",
        'test "it" { per|f 7 }': 'test "it" { expect perft 7 }',
        'test "it" { expe|t perft 7 }': 'test "it" { expect perft 7 }',
    }
    for typed, meant in cases.items():
        assert await mine.write(HEAD + typed).fixes() == [HEAD + meant]
        await mine.write(HEAD + meant).shows()
    assert (await mine.write('variant "Mine"\nextends rus|ian\n').fixes())[0] == HEAD
    assert await mine.write("|" + HEAD + "first blak").fixes() == []


async def test_completion_offers_what_can_stand_at_the_cursor(edit):
    mine = edit(HEAD + "promotion { z| }")
    assert list(await mine.completions()) == ["zone", "timing"]
    offered = await mine.write(HEAD + "first bl|ack").completions()
    assert mine.after(offered["white"].text_edit) == HEAD + "first white"
    assert offered["white"].filter_text.startswith("bl")
    offered = await mine.write(HEAD + "te|").completions()
    assert offered["test"].text_edit.new_text == 'test "${1:title}" {\n\t$0\n}'
    after_space = lsp.CompletionTriggerKind.TriggerCharacter
    assert list(await mine.write(HEAD + "first |").completions(after_space)) == ["white", "black"]
    assert await mine.write(HEAD + "first white |").completions(after_space) == {}
    assert await mine.write(HEAD + "# fir|").completions() == {}


async def test_hover_gives_help_and_what_is_inherited_from_where(edit):
    edit('variant "[House](x)"\nextends russian\nfirst black', "house.rules")
    mine = edit("extends house\nfi|rst green")
    assert (await mine.hover()).startswith("`first`: ")
    assert (await mine.hover()).endswith("Inherited: `first black`, from house.rules, line 3.")
    assert "Default: `goal normal`." in await mine.write("extends house\ngo|al giveaway").hover()
    on_block = await mine.write("extends house\npromo|tion { }").hover()
    assert "Inherited: `timing immediate`, from russian.rules, line " in on_block
    assert r"**\[House\](x)**" in await mine.write("extends ho|use").hover()
    assert await mine.write("# fi|rst").hover() is None


async def test_definition_leads_to_the_parent_or_to_the_overridden_line(edit, folder):
    (folder / "house.rules").write_text(HEAD + "first black")
    mine = edit('extends "../my [rules] é/hou|se.rules"')
    assert await mine.definition() == (folder / "house.rules", 0)
    assert await mine.write("extends house\nfirst wh|ite").definition() == (folder / "house.rules", 2)
    assert await mine.write("extends house\ngo|al giveaway").definition() is None

    copy, line = await mine.write("extends house\npromotion { tim|ing end-of-move }").definition()
    assert copy.read_text() == (ROOT / "rules/russian.rules").read_text()
    assert "timing" in copy.read_text().split("\n")[line]
    assert not copy.stat().st_mode & 0o222


async def test_formatting_is_that_of_fmt_and_keeps_line_ends(edit):
    messy = 'variant   "😀"; extends russian # why\nKING{landing behind}'
    tidy = 'variant "😀"\nextends russian  # why\nking { landing behind }\n'
    mine = edit(messy)
    assert await mine.formatted() == tidy
    assert await mine.write(messy.replace("\n", "\r\n")).formatted() == tidy.replace("\n", "\r\n")
    assert await mine.write(messy + " oops").formatted() == messy + " oops"


async def test_semantic_tokens_name_each_part(edit):
    assert await edit("board 8 x 8 # size\nking { landing behind }").tokens() == [
        ("board", "property"),
        ("8", "number"),
        ("x", "operator"),
        ("8", "number"),
        ("# size", "comment"),
        ("king", "keyword"),
        ("landing", "property"),
        ("behind", "enumMember"),
    ]


async def test_odd_input_is_answered_and_the_server_goes_on(client, edit):
    await Buffer(client, "untitled:Untitled-1").write(HEAD + "first blak").shows("unknown-value")
    huge = edit("#" * 2**20 + "\n")
    await huge.shows("file-too-large")
    assert await huge.hover() is None
    await edit('variant "Loop"\nextends "loop.rules"', "loop.rules").shows("extends-cycle")

    mine = edit(HEAD + "first black", "other.rules")
    mine.cursor = lsp.Position(99, 99)
    assert "`black`" in await mine.hover()
    mine.close()
    assert await mine.hover() is None
    with pytest.raises(JsonRpcException, match="not supported"):
        await client.text_document_rename_async(lsp.RenameParams(mine.id, mine.cursor, "x"))
