//! Who gets an answer, and what happens to a bad request.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use super::server::Server;
use crate::sandbox::{Sandbox, game};

fn sandbox() -> Sandbox {
    Sandbox::new().with("a.sgf", game(1) + &game(2))
}

#[test]
fn only_the_secret_and_its_own_host_get_an_answer() {
    let sandbox = sandbox();
    let server = Server::start(&sandbox, "a.sgf");
    let (host, secret) = (&server.host, &server.secret);
    let status = |path: &str, host: &str| server.send(&format!("GET {path}"), host, b"").status;
    let path = format!("/{secret}/api/search");
    assert_eq!(status(&path, host), 200);
    assert_eq!(status(&path, &host.replace("127.0.0.1", "localhost")), 200);
    for other in ["kifu.invalid", "127.0.0.1:1", "127.0.0.1", ""] {
        assert_eq!(status(&path, other), 403, "{other}");
    }
    assert_eq!(
        status(&path, &host.replace("127.0.0.1", "127.0.0.1.kifu.invalid")),
        403
    );
    for path in [
        "/",
        "/api/search",
        "//api/search",
        &format!("/{}/", &secret[1..]),
        &format!("/{secret}0/"),
    ] {
        let reply = server.send(&format!("GET {path}"), host, b"");
        assert_eq!(reply.status, 403, "{path}");
        assert!(!format!("{reply:?}").contains(secret));
    }
    assert_eq!(status(&format!("/{secret}"), host), 303);
    assert_eq!(server.get("../a.sgf").status, 404);
    assert!(
        server
            .get("")
            .head
            .contains("content-security-policy: default-src 'self'")
    );
    assert_ne!(Server::start(&sandbox, "a.sgf").secret, *secret);
    assert_eq!(sandbox.files(), ["a.sgf"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_gets_an_address_that_works_once() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let sandbox = sandbox().with("bin/xdg-open", "#!/bin/sh\necho \"$1\" >opened\n");
    fs::set_permissions(
        sandbox.path("bin/xdg-open"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(sandbox.path("opened"))
            .status()
            .unwrap()
            .success()
    );
    let mut command = sandbox.command("explore a.sgf --port 0");
    command.env("PATH", sandbox.path("bin"));
    let server = Server::spawn(command);
    let url = sandbox.read("opened");
    assert!(!url.contains(&server.secret));
    let request = format!("GET {}", url.trim().split_once(&server.host).unwrap().1);
    let reply = || server.send(&request, &server.host, b"");
    assert!(
        reply()
            .head
            .contains(&format!("location: /{}/", server.secret))
    );
    assert_eq!(reply().status, 403);
}

#[test]
fn a_bad_request_is_told_why_and_the_server_goes_on() {
    let sandbox = sandbox();
    let server = Server::start(&sandbox, "a.sgf");
    let long = format!("api/search?player={}", "a".repeat(40_000));
    for (path, status, cause) in [
        ("api/search?size=99", 400, "size: expected a board size"),
        (
            "api/search?size=9&moves=Bpd",
            400,
            "moves: \"pd\" is no point of a board of 9x9",
        ),
        (
            "api/search?moves=Bpd.Wpd",
            400,
            "Q16 cannot be played: the point already",
        ),
        (
            "api/search?points=%E9%BB%92dd",
            400,
            "points: expected X, O, x, o or *",
        ),
        ("api/search?points=Xdd..", 400, "points: expected"),
        ("api/search?region=aa.zz", 400, "region: \"zz\""),
        ("api/search?rank=strong", 400, "rank: expected"),
        ("api/search?player=a%0Arm", 400, "player: expected one line"),
        ("api/search?playr=a", 400, "playr: it is unknown"),
        ("api/search?since=1990&since=2000", 400, "given twice"),
        ("api/games/0?sort=height!", 400, "sort: expected"),
        ("api/games/-1", 400, "Cannot parse `-1`"),
        ("api/game/2", 404, "no such game"),
        ("api/game/0/3", 400, "no such node"),
        ("api/nothing", 404, "nothing at this address"),
        (&long, 414, "a query may have"),
    ] {
        let reply = server.get(path);
        assert!(
            reply.status == status && reply.body.contains(cause),
            "{reply:?}"
        );
    }
    for (path, body, status, cause) in [
        ("api/edit", "{", 400, "JSON"),
        (
            "api/edit",
            r#"{"edit":"fly"}"#,
            422,
            "unknown variant `fly`",
        ),
        (
            "api/edit",
            r#"{"edit":"play","point":"zz"}"#,
            400,
            "has no point zz",
        ),
        ("api/edit", &" ".repeat(2000), 413, "length limit exceeded"),
        ("api/follow", "", 400, "no game"),
        ("api/follow", "(;GM[3];B[aa])", 400, "Go"),
    ] {
        let reply = server.post(path, body);
        assert!(
            reply.status == status && reply.body.contains(cause),
            "{reply:?}"
        );
    }
    let (mut stream, mut reply) = (TcpStream::connect(&server.host).unwrap(), String::new());
    stream.write_all(b"\x16\x03\x01 no HTTP\r\n\r\n").unwrap();
    stream.read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with("HTTP/1.1 400"), "{reply}");
    assert_eq!(server.get("api/search").json()["games"], 2);
}

#[test]
fn the_board_and_the_progress_do_not_wait_for_the_games() {
    let sandbox = sandbox().with("b.sgf.gz", b"\x1f\x8b\x08 broken");
    let mut server = Server::start(&sandbox, "a.sgf b.sgf.gz -");
    assert_eq!(server.get("api/status").json()["sizes"], json!(null));
    assert_eq!(server.get("api/board?moves=Bpd").json()["turn"], "W");

    server
        .child
        .stdin
        .take()
        .unwrap()
        .write_all(b"(;SZ[9x13];B[aa]")
        .unwrap();
    assert_eq!(server.get("api/search").json()["games"], 2);
    let status = server.get("api/status").json();
    let sizes = json!([{"name": "19", "games": 2}, {"name": "9x13", "games": 1}]);
    assert_eq!(
        [&status["sizes"], &status["errors"], &status["repairs"]],
        [&sizes, &json!(1), &json!(1)]
    );
    assert!(
        status["first_errors"][0]
            .as_str()
            .unwrap()
            .starts_with("b.sgf.gz")
    );
}

#[test]
fn a_port_in_use_and_too_many_games_end_the_command() {
    let sandbox = sandbox();
    let server = Server::start(&sandbox, "a.sgf");
    let port = server.host.split_once(':').unwrap().1;
    for (flags, advice) in [
        (&*format!("--port {port}"), "another --port"),
        ("--port 0 --max-memory 100", "raise --max-memory"),
    ] {
        let run = sandbox.run(&format!("explore a.sgf --no-open {flags}"));
        assert!(run.status == 2 && run.stderr.contains(advice), "{run:?}");
    }
}
