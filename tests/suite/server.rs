//! What the workbench's server refuses. The page itself is tested in `web/tests`.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::Child,
};

use serde_json::{Value, json};

use crate::support::{Sandbox, extending};

struct Server {
    child: Child,
    host: String,
    secret: String,
}

impl Server {
    fn start(sandbox: &Sandbox, variant: &str) -> Self {
        let mut command = sandbox.command(&format!("serve {variant} --port 0 --no-open"));
        Self::of(command.spawn().unwrap())
    }

    fn of(mut child: Child) -> Self {
        let address = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        assert!(address.starts_with("http://127.0.0.1:"));
        let parts: Vec<&str> = address.split('/').collect();
        Self {
            child,
            host: parts[2].to_owned(),
            secret: parts[3].to_owned(),
        }
    }

    fn send(&self, request_line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        // The server may hang up on a request that it refuses.
        let _ = write!(
            stream,
            "{request_line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: \
             {}\r\n\r\n{body}",
            body.len()
        );
        let mut response = String::new();
        let _ = stream.read_to_string(&mut response);
        (
            response[9..12].parse().unwrap(),
            response.split_once("\r\n\r\n").unwrap().1.to_owned(),
        )
    }

    fn headers(&self) -> String {
        format!("Host: {}\r\nContent-Type: application/json", self.host)
    }

    fn ask(&self, route: &str, request: Value) -> Value {
        serde_json::from_str(
            &self
                .send(
                    &format!("POST /{}/api/{route}", self.secret),
                    &self.headers(),
                    &request.to_string(),
                )
                .1,
        )
        .unwrap()
    }

    fn save(&self, rules: &str, stamp: &Value) -> Value {
        let path = self.ask("start", json!({}))["file"]["path"].take();
        self.ask(
            "save",
            json!({ "path": path, "rules": rules, "stamp": stamp }),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// A request about a draft of the served file.
fn draft(rules: impl Into<String>) -> Value {
    json!({ "rules": rules.into(), "isFile": true })
}

#[test]
fn the_engine_reads_the_tablebases_that_are_served() {
    let rules = extending("english; board 6 x 6 checkered; setup rows 1");
    let sandbox = Sandbox::with("small.rules", &rules);
    sandbox
        .run("tablebase small.rules --pieces 2 --out endings")
        .ok();
    for file in std::fs::read_dir(sandbox.path("endings")).unwrap() {
        std::fs::write(file.unwrap().path(), "").unwrap();
    }
    let server = Server::start(&sandbox, "--tablebases endings");
    let think = |rules: &str| {
        let request = json!({ "state": { "rules": rules, "moves": [], "ply": 0 }, "level": 4 });
        server
            .send(
                &format!("POST /{}/api/think", server.secret),
                &server.headers(),
                &request.to_string(),
            )
            .1
    };
    assert!(
        think(&rules).contains("Draughtsman's tablebases"),
        "{}",
        think(&rules)
    );
    assert!(think(&extending("english")).contains("key"));
}

#[test]
fn only_its_own_page_is_answered() {
    let sandbox = Sandbox::with("secret.txt", "secret");
    let server = Server::start(&sandbox, "");
    let own = server.headers();
    let start = format!("POST /{}/api/start", server.secret);
    let status = |headers: &str| server.send(&start, headers, "{}").0;
    assert_eq!(
        [
            &own,
            &own.replace("127.0.0.1", "localhost"),
            &format!("{own}\r\nOrigin: http://{}", server.host)
        ]
        .map(|it| status(it)),
        [200; 3]
    );
    let origins = ["http://example.com", "null", "http://127.0.0.1:1"]
        .map(|origin| format!("{own}\r\nOrigin: {origin}"));
    for headers in origins.into_iter().chain([
        own.replace("127.0.0.1", "example.com"),
        own.replace("127.0.0.1", "localhost.example.com"),
    ]) {
        assert_eq!(status(&headers), 403, "{headers}");
    }
    for path in [
        "/secret.txt",
        "/page/../../secret.txt",
        "/page/..%2Fsecret.txt",
    ] {
        assert_eq!(
            server
                .send(&format!("GET /{}{path}", server.secret), &own, "")
                .0,
            404,
            "{path}"
        );
    }
}

#[test]
fn no_route_answers_without_the_secret() {
    let sandbox = Sandbox::with("mine.rules", "my own words");
    let server = Server::start(&sandbox, "mine.rules");
    let secret = &server.secret;
    let starts = [
        String::new(),
        "/".to_owned(),
        format!("/{}", &secret[1..]),
        format!("/{secret}0"),
        format!("/{}", "0".repeat(secret.len())),
    ];
    let routes = [
        ("GET", "/"),
        ("GET", "/board.html"),
        ("GET", "/page/main.js"),
        ("POST", "/api/start"),
        ("POST", "/api/gallery"),
    ];
    let unsigned = format!("GET /proof/1/{}", "0".repeat(64));
    assert_eq!(server.send(&unsigned, &server.headers(), "").0, 403);
    for (method, path) in routes {
        let send = |start| server.send(&format!("{method} {start}{path}"), &server.headers(), "{}");
        assert_eq!(send(format!("/{secret}")).0, 200, "{path}");
        for (status, body) in starts.clone().map(send) {
            assert_eq!(status, 403, "{path}");
            assert!(!body.contains(secret) && !body.contains("my own words"));
        }
    }
    let without_slash = server.send(&format!("GET /{secret}"), &server.headers(), "");
    assert_eq!(without_slash.0, 307);
}

#[test]
fn the_secret_is_kept_unless_it_is_damaged() {
    let sandbox = Sandbox::new();
    let secret = || Server::start(&sandbox, "").secret.clone();
    let first = secret();
    assert_eq!((first.len(), secret()), (32, first.clone()));
    assert_ne!(Server::start(&Sandbox::new(), "").secret, first);
    sandbox.write("data/secret", "");
    assert_eq!(secret().len(), 32);

    let no_folder = Sandbox::with("data", "a file");
    assert_eq!(Server::start(&no_folder, "").secret.len(), 32);
}

#[cfg(unix)]
#[test]
fn a_secret_that_others_could_read_is_replaced() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let sandbox = Sandbox::new();
    let first = Server::start(&sandbox, "").secret.clone();
    let file = sandbox.path("data/secret");
    fs::set_permissions(&file, fs::Permissions::from_mode(0o644)).unwrap();
    assert_ne!(Server::start(&sandbox, "").secret, first);
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn only_the_files_own_parents_can_be_extended() {
    let sandbox = Sandbox::with("mine.rules", extending("parent; first purple"));
    sandbox.write("parent.rules", extending("thai"));
    sandbox.write("secret.rules", extending("english"));
    let server = Server::start(&sandbox, "mine.rules");
    let error =
        |parent: &str| server.ask("check", draft(extending(parent)))["problems"][0]["code"].clone();
    assert_eq!(
        ["parent", "\"parent.rules\"", "russian"].map(error),
        [Value::Null, Value::Null, Value::Null]
    );
    let absolute = format!("{:?}", sandbox.path("secret.rules"));
    assert_eq!(
        [
            "secret",
            "\"secret.rules\"",
            "\"./secret.rules\"",
            &absolute
        ]
        .map(error),
        ["extends-not-found"; 4]
    );
    let pdn = "[DraughtsmanRules \"variant \\\"x\\\"; extends secret\"] 11-15";
    assert_eq!(
        server.ask(
            "import",
            json!({ "rules": extending("parent"), "bytes": pdn.as_bytes(), "game": 1 })
        )["error"]["code"],
        "extends-not-found"
    );
}

#[test]
fn a_change_on_disk_is_never_saved_over() {
    let sandbox = Sandbox::with("mine.rules", extending("english"));
    let server = Server::start(&sandbox, "mine.rules");
    let first_stamp = server.ask("start", json!({}))["file"]["stamp"].take();
    let stamp = server.save("mine", &first_stamp)["stamp"].take();
    assert_eq!(sandbox.read("mine.rules"), "mine");
    sandbox.write("mine.rules", "theirs");
    assert_eq!(
        server.save("mine again", &stamp)["error"]["code"],
        "changed-on-disk"
    );
    assert_eq!(sandbox.read("mine.rules"), "theirs");
}

#[test]
fn size_and_work_are_bounded() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    assert_eq!(
        server
            .send(
                &format!("POST /{}/api/check", server.secret),
                &server.headers(),
                &" ".repeat((6 << 20) + 1)
            )
            .0,
        413
    );
    assert_eq!(
        server.ask("check", draft("#".repeat(2 << 20)))["error"]["code"],
        "file-too-large"
    );

    let shuffle = ["a1-a2", "h8-h7", "a2-a1", "h7-h8"].repeat(600);
    let mut state =
        json!({ "rules": extending("gothic"), "fen": "W:WKa1:BKh8", "moves": shuffle, "ply": 0 });
    assert_eq!(
        server.ask("view", state.clone())["notice"],
        "the workbench follows a game for 2,000 plies"
    );
    (state["fen"], state["moves"]) = (Value::Null, json!([]));
    assert_eq!(
        server.ask(
            "begin-job",
            json!({ "state": state, "task": { "kind": "perft", "depth": 21 } })
        )["error"]["code"],
        "out-of-range"
    );
    let job = server.ask(
        "begin-job",
        json!({ "state": state, "task": { "kind": "perft", "depth": 20 } }),
    )["job"]
        .take();
    let mut answers =
        std::iter::repeat_with(|| server.ask("watch-job", json!({ "job": job, "cancel": true })));
    assert_eq!(
        answers.find(|answer| answer["hasEnded"] == true).unwrap()["fault"],
        "the work was cancelled"
    );
}

#[test]
fn line_ends_are_kept_and_a_file_that_has_gone_is_written_again() {
    let sandbox = Sandbox::with("mine.rules", "one\r\n");
    let server = Server::start(&sandbox, "mine.rules");
    let stamp = server.ask("start", json!({}))["file"]["stamp"].take();
    let stamp = server.save("two\n", &stamp)["stamp"].take();
    assert_eq!(sandbox.read("mine.rules"), "two\r\n");
    std::fs::remove_file(sandbox.path("mine.rules")).unwrap();
    server.save("three\n", &stamp);
    assert_eq!(sandbox.read("mine.rules"), "three\n");
}

#[test]
fn saving_over_a_guessed_encoding_keeps_the_old_bytes() {
    let old = b"variant \"Ren\xe9\"; extends english";
    let sandbox = Sandbox::with("mine.rules", old);
    let server = Server::start(&sandbox, "mine.rules");
    let file = server.ask("start", json!({}))["file"].take();
    let saved = server.save(file["text"].as_str().unwrap(), &file["stamp"]);
    assert!(saved["notice"].as_str().unwrap().contains("mine.rules.bak"));
    assert_eq!(
        sandbox.read("mine.rules"),
        "variant \"René\"; extends english"
    );
    assert_eq!(std::fs::read(sandbox.path("mine.rules.bak")).unwrap(), old);
}

#[test]
fn a_page_that_was_opened_on_another_file_cannot_save() {
    let sandbox = Sandbox::with("mine.rules", "mine");
    let server = Server::start(&sandbox, "mine.rules");
    let stamp = server.ask("start", json!({}))["file"]["stamp"].take();
    let request = json!({ "path": sandbox.path("other.rules"), "rules": "other", "stamp": stamp });
    assert_eq!(server.ask("save", request)["error"]["code"], "unwritable");
    assert_eq!(sandbox.read("mine.rules"), "mine");
}

#[test]
fn a_sibling_that_may_not_be_read_does_not_give_way_to_a_bundled_variant() {
    let sandbox = Sandbox::with("mine.rules", extending("english"));
    sandbox.write("russian.rules", extending("thai"));
    let server = Server::start(&sandbox, "mine.rules");
    let error = server.ask("compile", draft(extending("russian")))["error"].take();
    assert_eq!(
        error["message"],
        "this means `russian.rules`, beside this file, which the workbench may not read"
    );
}

#[test]
fn rules_that_extend_a_file_can_stand_alone() {
    let sandbox = Sandbox::with("mine.rules", extending("parent"));
    sandbox.write("parent.rules", extending("thai; first white"));
    let server = Server::start(&sandbox, "mine.rules");
    let own = server.ask("compile", draft(extending("parent")));
    let elsewhere = Server::start(&Sandbox::new(), "");
    let flat = elsewhere.ask("compile", draft(own["standalone"].as_str().unwrap()));
    assert_eq!(flat["fingerprint"].as_str().unwrap(), own["fingerprint"]);
    assert!(flat["standalone"].is_null());
}

#[test]
fn rules_from_elsewhere_mean_the_bundled_variant() {
    let sandbox = Sandbox::with("mine.rules", extending("russian"));
    sandbox.write("russian.rules", extending("house"));
    sandbox.write("house.rules", "variant \"House\"; extends thai");
    sandbox.write("frisian.rules", extending("thai"));
    let server = Server::start(&sandbox, "mine.rules");
    let parent = |name: &str| {
        let request = json!({ "rules": extending(name), "isFile": false });
        server.ask("compile", request)["parent"].take()
    };
    assert_eq!(
        ["russian", "frisian", "house"].map(parent),
        ["Russian draughts", "Frisian draughts", "House"]
    );
}

#[test]
fn a_game_is_played_by_the_parents_that_it_was_compiled_with() {
    let sandbox = Sandbox::with("club/mine.rules", extending("Parent"));
    sandbox.write("club/parent.rules", extending("\"../base.rules\""));
    sandbox.write("base.rules", extending("german"));
    let server = Server::start(&sandbox, "club/mine.rules");
    let stamp = || server.ask("start", json!({}))["parentsStamp"].take();
    let (rules, first_stamp) = (extending("Parent"), stamp());
    let parents = server.ask("compile", draft(&rules))["parents"].take();
    sandbox.write("base.rules", extending("german; first black"));
    let state = json!({ "rules": rules, "parents": parents, "moves": [], "ply": 0 });
    assert_eq!(server.ask("view", state)["side"], "white");
    assert_ne!(stamp(), first_stamp);
}

#[test]
fn copies_of_work_are_kept_in_the_data_folder_alone() {
    let sandbox = Sandbox::new();
    let [one, other] = [(); 2].map(|()| Server::start(&sandbox, ""));
    let keep = |id: &str, text: Value| one.ask("keep-copy", json!({ "id": id, "text": text }));
    let seen_by = |id: &str| other.ask("other-copies", json!({ "id": id }))["texts"].take();
    keep("a1", "my work".into());
    assert_eq!(
        [seen_by("a1"), seen_by("b2")],
        [json!({}), json!({ "a1": "my work" })]
    );
    assert_eq!(
        keep("/../../escaped", "".into())["error"]["code"],
        "unwritable"
    );
    keep("a1", Value::Null);
    assert_eq!(seen_by("b2"), json!({}));
}

#[test]
fn a_busy_port_is_told_of() {
    // If this fails, another program has the port, which does as well.
    let _busy = TcpListener::bind("127.0.0.1:8764");
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("serve --no-open").spawn().unwrap();
    let mut remarks = BufReader::new(child.stderr.take().unwrap()).lines();
    let remark = remarks.nth(1).unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(
        remark.starts_with("Port 8764 is taken, so this is port 87"),
        "{remark}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_not_given_the_secret_as_an_argument() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let sandbox = Sandbox::new();
    let browser = sandbox.path("bin/xdg-open");
    sandbox.write("bin/xdg-open", "#!/bin/sh\necho \"$@\" > arguments\n");
    fs::set_permissions(browser, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = sandbox.command("serve --port 0");
    let server = Server::of(command.env("PATH", sandbox.path("bin")).spawn().unwrap());
    let given = (0..600).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        let arguments = fs::read_to_string(sandbox.path("arguments")).ok()?;
        Some(arguments.strip_suffix('\n')?.to_owned())
    });
    let file = given.expect("no browser was started");
    assert!(!file.contains(&server.secret));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o077, 0);
    let address = format!("url=http://{}/{}/", server.host, server.secret);
    assert!(fs::read_to_string(file).unwrap().contains(&address));
}

#[test]
fn an_error_in_a_parent_is_marked_on_the_line_that_extends_it() {
    let rules = "variant \"Child\"\nextends house";
    let sandbox = Sandbox::with("child.rules", rules);
    sandbox.write(
        "house.rules",
        "variant \"House\"\nextends russian\nfirst blue",
    );
    let checked = Server::start(&sandbox, "child.rules").ask("check", draft(rules));
    assert_eq!(checked["problems"][0]["inherited"], "blue");
    assert_eq!(checked["problems"][0]["span"], json!([16, 29]));
}
