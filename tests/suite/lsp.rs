//! Tests how the language server starts and ends, and what it makes of odd messages.
//! `tests/clients/test_lsp.py` tries what it does.

use serde_json::{Value, json};

use crate::support::{Sandbox, extending};

fn frame(text: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{text}", text.len())
}

fn framed(messages: &[Value]) -> String {
    messages.iter().map(|it| frame(&it.to_string())).collect()
}

fn opening() -> String {
    framed(&[
        json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } }),
        json!({ "method": "initialized", "params": {} }),
    ])
}

fn closing() -> String {
    framed(&[
        json!({ "id": 9, "method": "shutdown" }),
        json!({ "method": "exit" }),
    ])
}

/// Returns the responses of a session that ends well.
fn responses(sandbox: &Sandbox, input: &str) -> Vec<Value> {
    let output = sandbox.feed("lsp", input).ok();
    let content = |it: &str| serde_json::from_str(it.split_once("\r\n\r\n").unwrap().1).unwrap();
    let messages = output.split("Content-Length: ").skip(1).map(content);
    messages
        .filter(|it: &Value| it.get("method").is_none())
        .collect()
}

/// Lists each response's id, and its error's code or null.
fn outcomes(input: &str) -> Value {
    let responses = responses(&Sandbox::new(), input);
    responses
        .iter()
        .map(|it| json!([it["id"], it["error"]["code"]]))
        .collect()
}

#[test]
fn malformed_messages_do_not_end_the_session() {
    let malformed = framed(&[
        json!({ "method": "textDocument/didOpen", "params": 7 }),
        json!({ "id": 2, "method": "textDocument/hover", "params": {} }),
        json!({ "id": 3 }),
        json!({ "id": 1.5, "method": "shutdown" }),
        json!([4, "shutdown", null]),
        json!({ "id": null, "error": { "code": -32700, "message": "" } }),
    ]);
    assert_eq!(
        outcomes(&[frame("{]"), opening(), frame(""), malformed, closing()].concat()),
        json!([
            [null, -32700],
            [1, null],
            [null, -32700],
            [2, -32602],
            [3, -32600],
            [1.5, -32600],
            [null, -32600],
            [9, null]
        ])
    );
}

#[test]
fn requests_out_of_their_time_are_refused_and_notifications_dropped() {
    let out_of_time = framed(&[
        json!({ "method": "$/cancelRequest", "params": { "id": 1 } }),
        json!({ "id": 2, "method": "textDocument/hover" }),
    ]);
    let shutdown = framed(&[json!({ "id": 3, "method": "shutdown" })]);
    let input = [
        &*out_of_time,
        &opening(),
        &opening(),
        &shutdown,
        &out_of_time,
        &closing(),
    ];
    assert_eq!(
        outcomes(&input.concat()),
        json!([
            [2, -32002],
            [1, null],
            [1, -32600],
            [3, null],
            [2, -32600],
            [9, -32600]
        ])
    );
    assert_eq!(
        outcomes(&(opening() + &shutdown)),
        json!([[1, null], [3, null]])
    );
}

#[test]
fn a_uri_is_read_and_given_back_as_the_editor_spells_it() {
    let folder = "[old] ^ é 100%";
    let sandbox = Sandbox::with(&format!("{folder}/parent.rules"), extending("english"));
    let path = sandbox
        .path(folder)
        .display()
        .to_string()
        .replace('\\', "/");
    let root = format!("file:///{}", path.trim_start_matches('/'));
    let uri = format!("{root}/mine.rules");
    let at = |line| json!({ "line": line, "character": 9 });
    let document = json!({ "uri": uri, "languageId": "draughts", "version": 1, "text": extending("parent\nfirst whitte") });
    let input = framed(&[
        json!({ "id": 1, "method": "initialize", "params": {
            "capabilities": {}, "rootUri": root, "workspaceFolders": [{ "uri": root, "name": "" }],
        } }),
        json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        json!({ "id": 2, "method": "textDocument/definition", "params": {
            "textDocument": { "uri": uri }, "position": at(1),
        } }),
        json!({ "id": 3, "method": "textDocument/codeAction", "params": {
            "textDocument": { "uri": uri },
            "range": { "start": at(2), "end": at(2) },
            "context": { "diagnostics": [] },
        } }),
    ]);
    let responses = responses(&sandbox, &(input + &closing()));
    let parent = responses[1]["result"]["uri"].as_str().unwrap();
    assert!(
        parent.ends_with("/%5Bold%5D%20%5E%20%C3%A9%20100%25/parent.rules"),
        "{parent}"
    );
    assert_eq!(
        responses[2]["result"][0]["edit"]["changes"][&uri][0]["newText"],
        "white"
    );
}

#[test]
fn input_that_stops_short_or_is_not_the_protocol_is_an_error() {
    let cases = [
        (opening(), "without `shutdown`"),
        (
            opening() + &framed(&[json!({ "method": "exit" })]),
            "without `shutdown`",
        ),
        (
            "Content-Length: 99999999999999\r\n\r\n{}".to_owned(),
            "without `shutdown`",
        ),
        (
            "Content-Length: two\r\n\r\n{}".to_owned(),
            "malformed header",
        ),
        ("hello\n".to_owned(), "malformed header"),
    ];
    for (input, reason) in cases {
        let run = Sandbox::new().feed("lsp", input);
        assert_eq!(run.status, 1);
        assert!(run.stderr.contains(reason), "{}", run.stderr);
    }
}
