//! Rules with vast numbers of captures get an answer. The work is held to counts of nodes, and not
//! to a clock.

use crate::support::Sandbox;

const FLYING_MEN: &str = "variant \"Flying\"; board 12 x 12 plain; setup rows 1-3
    man { move flying all; capture flying all }; king { move flying all; capture flying all }";

#[test]
fn captures_that_never_run_out_do_not_hold_up_a_shallow_search() {
    let sandbox = Sandbox::with("flying.rules", FLYING_MEN);
    let moves = sandbox
        .run("perft flying.rules 1")
        .ok()
        .trim()
        .parse::<u64>()
        .unwrap();
    assert!(
        sandbox.run("best flying.rules --depth 1 --json").json()["nodes"]
            .as_u64()
            .unwrap()
            < 5000 * moves
    );
}

#[test]
fn the_limit_on_jumps_deep_in_a_search_does_not_cost_the_move() {
    let rules = "variant \"Crowded\"; board 16 x 14 plain; setup rows 2, 4, 6; promotion { timing \
                 at-rest }
        man { move forward; capture all }; king { move flying all; capture flying all }; capture { \
                 removal immediate }";
    assert_eq!(
        Sandbox::with("crowded.rules", rules)
            .run("best crowded.rules --depth 4 --json")
            .json()["depth"],
        4
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_that_cannot_be_had_is_made_smaller() {
    use std::io::Write;

    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command_after("ulimit -v 1000000", "hub")
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"set-param name=hash value=4096\nlevel depth=1\ngo think\n")
        .unwrap();
    let said = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        said.contains("no room for a hash of 4096 MB, so it is 512 MB")
            && said.contains("done move="),
        "{said}"
    );
}
