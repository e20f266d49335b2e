//! Serves a web export to this machine alone.
//!
//! Each connection gets a thread and one answer. A pool of threads, as tiny_http has, can leave one of a
//! page's parallel downloads waiting behind connections that the browser keeps open.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::thread;

use anyhow::{Context, Result};

/// Serves until the process ends.
pub struct Server(SocketAddr);

impl Server {
    /// Port 0 is any free one. The folder may be filled later.
    pub fn start(folder: &Path, port: u16) -> Result<Self> {
        let listener = TcpListener::bind(("127.0.0.1", port))
            .with_context(|| format!("cannot serve on port {port}"))?;
        let address = listener.local_addr()?;
        let folder = folder.to_owned();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let folder = folder.clone();
                thread::spawn(move || answer(&stream, &folder));
            }
        });
        Ok(Self(address))
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.0)
    }
}

fn answer(mut stream: &TcpStream, folder: &Path) -> io::Result<()> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let name = match request
        .first()
        .and_then(|line| line.split([' ', '?']).nth(1))
    {
        None => return Ok(()),
        Some("/") => "index.html",
        Some(path) => path.trim_start_matches('/'),
    };
    // An export has no subfolders, and a name that is looked up in the listing cannot lead out.
    let mut entries = folder.read_dir()?.flatten();
    let Some(entry) = entries.find(|entry| entry.file_name() == name) else {
        return stream.write_all(b"HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n");
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    };
    let mut file = File::open(entry.path())?;
    let length = file.metadata()?.len();
    write!(
        stream,
        "HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\n\
         Cache-Control: no-cache\r\nConnection: close\r\n\r\n"
    )?;
    io::copy(&mut file, &mut stream).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::folder_with;

    fn get(server: &Server, path: &str) -> String {
        let mut stream = TcpStream::connect(server.0).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        io::read_to_string(stream).unwrap()
    }

    #[test]
    fn it_serves_the_export_on_loopback_and_nothing_beside_it() {
        let dir = folder_with(&[
            ("out/index.html", "page"),
            ("out/a.wasm", ""),
            ("b.txt", ""),
        ]);
        let server = Server::start(&dir.path().join("out"), 0).unwrap();
        assert!(server.url().starts_with("http://127.0.0.1:"));
        assert!(get(&server, "/?a=1").ends_with("\r\n\r\npage"));
        assert!(get(&server, "/a.wasm").contains("application/wasm"));
        for path in ["/missing", "/../b.txt"] {
            assert!(get(&server, path).contains(" 404 "), "{path}");
        }
    }

    #[test]
    fn open_connections_keep_no_download_waiting() {
        let dir = folder_with(&[("index.html", "page")]);
        let server = Server::start(dir.path(), 0).unwrap();
        let _idle: Vec<_> = (0..16)
            .map(|_| TcpStream::connect(server.0).unwrap())
            .collect();
        assert!(get(&server, "/").ends_with("page"));
    }

    #[test]
    fn a_port_that_is_taken_is_named() {
        let dir = folder_with(&[]);
        let first = Server::start(dir.path(), 0).unwrap();
        let port = first.0.port();
        let error = Server::start(dir.path(), port).err().unwrap();
        assert!(error.to_string().contains(&format!("port {port}")));
    }
}
