//! The `tablebase` command: what it builds, how it goes on, and which files it refuses.

use std::{collections::BTreeMap, fs, path::Path, thread, time::Duration};

use crate::support::{Run, Sandbox, extending};

const SMALL: &str = "english; board 6 x 6 checkered; setup rows 1";
const BUILD: &str = "tablebase small.rules --pieces 3 --out endings";
const ENDING: &str = "2k-1k";

fn small() -> Sandbox {
    Sandbox::with("small.rules", extending(SMALL))
}

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let file = |it: fs::DirEntry| {
        (
            it.file_name().into_string().unwrap(),
            fs::read(it.path()).unwrap(),
        )
    };
    entries.map(file).collect()
}

/// Finds a file of `ENDING` in `folder` by its extension.
fn file_of(sandbox: &Sandbox, folder: &str, extension: &str) -> (String, Vec<u8>) {
    let is_it = |(name, _): &(String, _)| {
        name.starts_with(&format!("{ENDING}.")) && name.ends_with(extension)
    };
    let (name, bytes) = files(&sandbox.path(folder))
        .into_iter()
        .find(is_it)
        .unwrap();
    (format!("{folder}/{name}"), bytes)
}

#[track_caller]
fn assert_refused(run: &Run, code: &str, file: &str) {
    let name = file.rsplit('/').next().unwrap();
    let said = run.stderr.replace(['\n', ' ', '│'], "");
    assert!(
        run.status == 1 && said.contains(&format!("error[{code}]")) && said.contains(name),
        "{}",
        run.transcript()
    );
}

#[test]
fn reports() {
    let filters = vec![
        (r"after \d+\.\d seconds", "after [time]"),
        (r"endings\\", "endings/"),
    ];
    insta::with_settings!({ filters => filters }, {
        insta::assert_snapshot!(small().transcript(&[
            "tablebase small.rules --pieces 2 --out endings --values-only --threads 1",
            "tablebase small.rules --ending '1 man vs 2 men' --out endings --threads 1",
            "tablebase small.rules --ending '1 king vs 2 kings' --out endings --threads 1",
            "tablebase small.rules --pieces 3 --out endings --verify --json",
    "tablebase small.rules --out endings --verify --json",
            "tablebase small.rules --pieces 3 --out endings --threads 1",
            "tablebase small.rules --pieces 2 --out endings --json",
            "tablebase small.rules --out endings --verify --threads 1",
            "solve small.rules '1 king vs 1 king and 1 man' --tablebases endings",
            "solve small.rules '2 kings vs 1 king' --tablebases endings --json",

            "solve small.rules --fen W:WKa1,Kc1:BKf6 --tablebases endings",
            "solve english '2 kings vs 1 king' --tablebases endings",
            "best english --tablebases nowhere",
            "best english --tablebases small.rules",
        ]));
    });
}

#[test]
fn refusals() {
    insta::assert_snapshot!(small().transcript(&[
        "tablebase lasca --pieces 3 --out endings",
        "tablebase international --pieces 200 --out endings",
        "tablebase english --pieces 1 --out endings",
        "tablebase fox-and-hounds --ending '3 kings vs 3 kings' --out endings",
        "tablebase small.rules --out endings --verify",
        "tablebase small.rules --pieces 2 --out 'two\nlines' --plan",
    ]));
}

#[test]
fn a_damaged_or_cut_file_is_refused_by_name() {
    let sandbox = small();
    sandbox.run(BUILD).ok();
    for extension in ["values", "distances"] {
        let (name, sound) = file_of(&sandbox, "endings", extension);
        let flipped = |at: usize| {
            let mut bytes = sound.clone();
            bytes[at] ^= 4;
            bytes
        };
        let cuts =
            [0, 3, 40, sound.len() / 2, sound.len() - 1].map(|length| sound[..length].to_vec());
        let flips = [0, 35, 60, sound.len() - 20, sound.len() - 3].map(flipped);
        for bytes in cuts
            .into_iter()
            .chain(flips)
            .chain([[&sound[..], b"\n"].concat()])
        {
            sandbox.write(&name, &bytes);
            for command in [
                BUILD,
                &format!("{BUILD} --verify"),
                "solve small.rules --fen W:WKa1,Kc1:BKf6 --tablebases endings",
                "best small.rules --fen W:WKa1,Kc1:BKf6 --depth 2 --tablebases endings",
            ] {
                let run = sandbox.run(command);
                assert_refused(&run, "bad-tablebase", &name);
                assert!(
                    run.stderr.contains("help: delete it"),
                    "{}",
                    run.transcript()
                );
            }
            assert_eq!(fs::read(sandbox.path(&name)).unwrap(), bytes);
        }
        sandbox.write(&name, sound);
    }
}

#[test]
fn a_search_that_comes_to_a_damaged_block_fails() {
    let sandbox = small();
    sandbox
        .run("tablebase small.rules --pieces 4 --out endings")
        .ok();
    let (name, mut bytes) = file_of(&sandbox, "endings", "values");
    let last = bytes.len() - 5;
    bytes[last] ^= 1;
    sandbox.write(&name, bytes);
    for command in ["best small.rules --depth 4", "solve small.rules"] {
        let run = sandbox.run(&format!(
            "{command} --fen W:WKa1,Ke1:BKb2,Kd4,Ka5 --tablebases endings"
        ));
        assert_refused(&run, "bad-tablebase", &name);
    }
}

#[test]
fn a_foreign_file_is_refused_by_name() {
    let sandbox = small();
    sandbox.write("other.rules", extending(&format!("{SMALL}; goal giveaway")));
    sandbox.run(BUILD).ok();
    sandbox
        .run("tablebase other.rules --pieces 3 --out others")
        .ok();
    let [(name, own), (_, other)] = ["endings", "others"].map(|it| file_of(&sandbox, it, "values"));
    let use_it = || sandbox.run("solve small.rules '2 kings vs 1 king' --tablebases endings");

    sandbox.write(&name, &other);
    assert_refused(&use_it(), "other-rules", &name);
    sandbox.write(
        &name,
        files(&sandbox.path("endings"))
            .into_iter()
            .find(|it| it.0.ends_with("values"))
            .unwrap()
            .1,
    );
    assert_refused(&use_it(), "bad-tablebase", &name);

    let heading = "draughtsman tablebase values 1\n".len();
    let mut newer = own.clone();
    newer[heading - 2] = b'2';
    sandbox.write(&name, newer);
    assert!(use_it().stderr.contains("has format 2"));

    // With this variant's fingerprint and a sound checksum, only the rules themselves can show it up.
    let after_fingerprint =
        |bytes: &[u8]| heading + 1 + bytes[heading..].iter().position(|it| *it < 128).unwrap();
    let (body, length) = other.split_last_chunk().unwrap();
    let (envelope, blocks) = body.split_at(u32::from_le_bytes(*length) as usize);
    let mut forged = [
        &own[..after_fingerprint(&own)],
        &envelope[after_fingerprint(&other)..envelope.len() - 4],
    ]
    .concat();
    forged.extend(crc32fast::hash(&forged).to_le_bytes());
    sandbox.write(
        &name,
        [&forged, blocks, &(forged.len() as u32).to_le_bytes()].concat(),
    );
    let verified = sandbox.run(&format!("{BUILD} --verify"));
    assert_refused(&verified, "bad-tablebase", &name);
    assert!(verified.stderr.contains("does not agree"));
}

#[test]
fn verifying_finds_a_file_that_is_missing() {
    let sandbox = small();
    sandbox.run(BUILD).ok();
    for extension in ["distances", "values"] {
        let (name, _) = file_of(&sandbox, "endings", extension);
        fs::remove_file(sandbox.path(&name)).unwrap();
        assert_refused(
            &sandbox.run(&format!("{BUILD} --verify")),
            "no-tablebase",
            &name,
        );
    }
}

#[test]
fn a_build_that_is_killed_goes_on_to_the_same_files() {
    let sandbox = small();
    let build = |folder: &str, threads: u8| {
        format!("tablebase small.rules --pieces 5 --out {folder} --threads {threads}")
    };
    sandbox.run(&build("whole", 3)).ok();
    let whole = files(&sandbox.path("whole"));

    let mut child = sandbox.command(&build("endings", 1)).spawn().unwrap();
    while fs::read_dir(sandbox.path("endings")).map_or(0, Iterator::count) < 40 {
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let last = whole
        .keys()
        .find(|it| it.starts_with("3m-2m") && it.ends_with("values"))
        .unwrap();
    let _ = fs::remove_file(sandbox.path(&format!("endings/{last}")));
    sandbox.write(&format!("endings/{last}.part"), vec![7; 1 << 20]);

    assert!(
        sandbox
            .run(&build("endings", 2))
            .ok()
            .contains("of them already")
    );
    assert!(files(&sandbox.path("endings")) == whole);
}

#[test]
fn files_of_format_1_are_read() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/tablebases-1");
    let sandbox = Sandbox::new();
    for (name, bytes) in files(&folder) {
        sandbox.write(&format!("endings/{name}"), bytes);
    }
    for rules in ["streaks", "kinds"] {
        let verified = sandbox.run(&format!(
            "tablebase endings/{rules}.rules --pieces 3 --out endings --verify"
        ));
        assert!(verified.ok().contains("All agree with the rules"));
    }
}

#[cfg(unix)]
#[test]
fn make_parallel_and_slurm_can_run_the_plan() {
    use std::{os::unix::fs::PermissionsExt, process::Command};

    // These stand for the real programs: one runs a round backwards, and one checks a job's needs.
    let parallel = "#!/bin/sh\nsed '1!G;h;$!d' | sh -e";
    let sbatch = "#!/bin/sh\nfor it; do case $it in\n--job-name=*) name=${it#*=};;\n--wrap=*) job=${it#*=};;\n\
                  --dependency=*) for need in $(echo ${it#*:} | tr : ' '); do test -e done-$need || exit 1; done;;\nesac; done\n\
                  sh -c \"$job\" >&2 && touch done-$name && echo \"$name;cluster\"";
    let sandbox = small();
    for (name, script) in [("bin/parallel", parallel), ("bin/sbatch", sbatch)] {
        sandbox.write(name, script);
        fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    sandbox.run(BUILD).ok();
    for (runner, command) in [
        ("make", "make -j 4 -f plan"),
        ("parallel", "sh plan"),
        ("slurm", "sh plan"),
    ] {
        if runner == "make" && Command::new("make").arg("--version").output().is_err() {
            eprintln!("make is not installed, so its plan is not run");
            continue;
        }
        let folder = format!("-it's $HOME #1: {runner}");
        let plan = format!(
            "tablebase small.rules --pieces 3 --out={} --plan {runner}",
            shlex::try_quote(&folder).unwrap()
        );
        sandbox.write("plan", sandbox.run(&plan).ok());
        assert!(!sandbox.path(&folder).exists());
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("PATH=$PWD/bin:$PATH {command}")])
            .current_dir(sandbox.path(""));
        let output = shell.output().unwrap();
        assert!(output.status.success(), "{runner}: {output:?}");
        assert!(
            files(&sandbox.path(&folder)) == files(&sandbox.path("endings")),
            "{runner}"
        );
    }
}
