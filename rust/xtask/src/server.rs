//! Serves a web export to this machine alone.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response};

/// Serves until it is dropped.
pub struct Server(Arc<tiny_http::Server>);

impl Server {
    /// Port 0 is any free one. The folder may be filled later.
    pub fn start(folder: &Path, port: u16) -> Result<Self> {
        let server = tiny_http::Server::http(("127.0.0.1", port))
            .map_err(|cause| anyhow!("cannot serve on port {port}: {cause}"))?;
        let (server, folder) = (Arc::new(server), folder.to_owned());
        let listener = Arc::clone(&server);
        thread::spawn(move || {
            for request in listener.incoming_requests() {
                let folder = folder.clone();
                // A browser leaves one download waiting while it asks for the next.
                thread::spawn(move || answer(request, &folder));
            }
        });
        Ok(Self(server))
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.0.server_addr())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.unblock();
    }
}

fn answer(request: Request, folder: &Path) -> io::Result<()> {
    let name = match request.url().split('?').next() {
        None | Some("/") => "index.html",
        Some(path) => path.trim_start_matches('/'),
    };
    // An export has no subfolders, and a name that is looked up in the listing cannot lead out.
    let mut entries = folder.read_dir()?.flatten();
    let Some(entry) = entries.find(|entry| entry.file_name() == name) else {
        return request.respond(Response::empty(404));
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    };
    let header = |name, value| Header::from_bytes(name, value).expect("both are ASCII");
    let response = Response::from_file(File::open(entry.path())?)
        .with_header(header("Content-Type", kind))
        .with_header(header("Cache-Control", "no-cache"));
    request.respond(response)
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::TcpStream;

    use super::*;
    use crate::files::folder_with;

    fn get(server: &Server, path: &str) -> String {
        let mut stream = TcpStream::connect(server.0.server_addr().to_string()).unwrap();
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
    fn a_port_that_is_taken_is_named() {
        let dir = folder_with(&[]);
        let first = Server::start(dir.path(), 0).unwrap();
        let port = first.0.server_addr().to_ip().unwrap().port();
        let error = Server::start(dir.path(), port).err().unwrap();
        assert!(error.to_string().contains(&format!("port {port}")));
    }
}
