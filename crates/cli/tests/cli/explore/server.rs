//! A running `kifu explore`, and a client that sends whatever it is told to.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command};

use serde_json::Value;

use crate::sandbox::Sandbox;

pub(super) struct Server {
    pub(super) child: Child,
    pub(super) host: String,
    pub(super) secret: String,
}

#[derive(Debug)]
pub(super) struct Reply {
    pub(super) status: u16,
    pub(super) head: String,
    pub(super) body: String,
}

impl Server {
    pub(super) fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::spawn(sandbox.command(&format!("explore --no-open --port 0 {arguments}")))
    }

    pub(super) fn spawn(mut command: Command) -> Self {
        let (mut child, mut url) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut url)
            .unwrap();
        let rest = url
            .strip_prefix("http://")
            .and_then(|rest| rest.strip_suffix("/\n"));
        let (host, secret) = rest.unwrap().split_once('/').unwrap();
        assert!(
            host.starts_with("127.0.0.1:") && secret.len() == 32,
            "{url}"
        );
        Self {
            child,
            host: host.into(),
            secret: secret.into(),
        }
    }

    /// The reply to HTTP/1.0 has no chunks, and ends with the connection.
    pub(super) fn send(&self, request: &str, host: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let head = format!(
            "{request} HTTP/1.0\r\nHost: {host}\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n\r\n"
        );
        // The server may answer and hang up before it has read all of a request that it refuses.
        let (_, mut reply) = (
            stream.write_all(&[head.as_bytes(), body].concat()),
            Vec::new(),
        );
        let _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8(reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply {
            status: head[9..12].parse().unwrap(),
            head: head.into(),
            body: body.into(),
        }
    }

    pub(super) fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET /{}/{path}", self.secret), &self.host, b"")
    }

    pub(super) fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.send(
            &format!("POST /{}/{path}", self.secret),
            &self.host,
            body.as_ref(),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Reply {
    #[track_caller]
    pub(super) fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{self:?}");
        serde_json::from_str(&self.body).unwrap()
    }
}
