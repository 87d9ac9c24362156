//! How the language server starts and ends. `tests/clients/test_lsp.py` tries what it does.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn framed(messages: &[Value]) -> String {
    let frame = |message: &Value| {
        let text = message.to_string();
        format!("Content-Length: {}\r\n\r\n{text}", text.len())
    };
    messages.iter().map(frame).collect()
}

fn opening() -> String {
    framed(&[
        json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } }),
        json!({ "method": "initialized", "params": {} }),
    ])
}

#[test]
fn malformed_parameters_do_not_end_the_session() {
    let rest = framed(&[
        json!({ "method": "textDocument/didOpen", "params": 7 }),
        json!({ "id": 2, "method": "textDocument/hover", "params": {} }),
        json!({ "id": 3, "method": "shutdown" }),
        json!({ "method": "exit" }),
    ]);
    let run = Sandbox::new().feed("lsp", opening() + &rest);
    assert_eq!(run.status, 0);
    assert!(run.stdout.contains(r#""id":2,"error":{"code":-32602"#));
    assert!(run.stdout.ends_with(r#""id":3,"result":null}"#));
}

#[test]
fn input_that_stops_short_or_is_not_the_protocol_is_an_error() {
    let cases = [
        (opening(), "without `shutdown`"),
        (
            opening() + &framed(&[json!({ "method": "exit" })]),
            "without `shutdown`",
        ),
        (opening() + "Content-Length: 2\r\n\r\n{]", "malformed"),
        ("hello\n".to_owned(), "malformed header"),
    ];
    for (input, reason) in cases {
        let run = Sandbox::new().feed("lsp", input);
        assert_eq!(run.status, 1);
        assert!(run.stderr.contains(reason), "{}", run.stderr);
    }
}
