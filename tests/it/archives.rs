//! `pack`, and what `add` takes and refuses in a zip, a folder or a repository.

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::Folder;

type Writer = ZipWriter<Cursor<Vec<u8>>>;

/// An archive of a small mod, with whatever `add` puts in besides.
fn archive(add: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    put(&mut writer, "init.lua", b"");
    add(&mut writer);
    writer.finish().unwrap().into_inner()
}

fn put(writer: &mut Writer, path: &str, bytes: &[u8]) {
    writer
        .start_file(path, SimpleFileOptions::default())
        .unwrap();
    writer.write_all(bytes).unwrap();
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let folder = Folder::new(&[("server/modgrove.toml", "")]);
    folder.write("bad.zip", bytes);
    folder
        .run(&["add", "bad.zip", "--dir", "server"])
        .expect(1, &[cause]);
    assert!(!folder.path("server/mods").exists());
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn the_same_files_pack_to_the_same_bytes_and_install_again() {
    let files = [
        ("mods/bank/init.lua", "-- one"),
        ("mods/bank/mod.toml", "version = '1.2'"),
        ("mods/bank/tests/a.test.lua", "test('a', function() end)"),
    ];
    let first = Folder::new(&files);
    let second = Folder::new(&[files[2], files[1], files[0], ("mods/bank/.secret", "x")]);
    let script = fs::File::options()
        .write(true)
        .open(second.path("mods/bank/init.lua"));
    script.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    first
        .run(&["pack", "bank"])
        .expect(0, &["Wrote bank-1.2.0.zip: 3 files"]);
    second.run(&["pack", "mods/bank"]).expect(0, &[]);
    let bytes = fs::read(first.path("bank-1.2.0.zip")).unwrap();
    assert_eq!(bytes, fs::read(second.path("bank-1.2.0.zip")).unwrap());

    let server = Folder::new(&[]);
    server.write("download.zip", &bytes);
    server
        .run(&["add", "download.zip"])
        .expect(0, &["Added bank 1.2.0"]);
    assert_eq!(server.read("mods/bank/init.lua"), "-- one");
    first.write("mods/bank/init.lua", "-- two");
    first
        .run(&["pack", "bank", "-o", "next.zip"])
        .expect(0, &[]);
    let next = first.path("next.zip").display().to_string();
    server
        .run(&["update", "bank", "--from", &next])
        .expect(0, &["1 passed"]);
    assert_eq!(server.read("mods/bank/init.lua"), "-- two");
    first.write("mods/bank/init.lua", "local = 1");
    first
        .run(&["pack", "bank"])
        .expect(1, &["nothing was packed"]);
}

#[test]
fn no_path_leads_out_of_the_mod() {
    for path in [
        "../out.lua",
        "a/../../out.lua",
        "..\\out.lua",
        ".a/../../out.lua",
    ] {
        assert_refused(&archive(|zip| put(zip, path, b"")), "leads outside");
    }
    let elsewhere = Folder::new(&[]);
    let absolute = elsewhere.path("out.lua").display().to_string();
    assert_refused(&archive(|zip| put(zip, &absolute, b"")), "leads outside");
    for path in ["nul.lua", "a.lua:stream", "a./b.lua"] {
        assert_refused(&archive(|zip| put(zip, path, b"")), "every system");
    }
    assert_refused(&archive(|zip| put(zip, "INIT.lua", b"")), "letter case");
}

#[test]
fn links_are_refused() {
    let link = |zip: &mut Writer| {
        zip.add_symlink("up", "..", SimpleFileOptions::default())
            .unwrap()
    };
    assert_refused(&archive(link), "is a link");
    #[cfg(unix)]
    {
        let folder = Folder::new(&[("linked/init.lua", ""), ("private.lua", "")]);
        std::os::unix::fs::symlink("../private.lua", folder.path("linked/a.lua")).unwrap();
        folder.run(&["add", "linked"]).expect(1, &["is a link"]);

        let repository = crate::sharing::Repository::new("linked");
        let path = repository.url().replace("file://", "");
        std::os::unix::fs::symlink("init.lua", format!("{path}/a.lua")).unwrap();
        repository.release("1.0.0", "", &[("init.lua", "")]);
        folder
            .run(&["add", &repository.url()])
            .expect(1, &["is a link"]);
    }
}

#[test]
fn an_archive_cannot_unpack_past_the_limits() {
    const MIB: usize = 1 << 20;
    let many = |count: usize, size: usize| {
        archive(|zip| (0..count).for_each(|n| put(zip, &format!("{n}.lua"), &vec![b' '; size])))
    };
    assert_refused(&many(1, MIB + 1), "larger than 1 MiB");
    assert_refused(&many(1_000, 0), "at most 1000 files");
    assert_refused(&many(33, MIB), "at most 32 MiB");
    let whole = many(1, 100);
    assert_refused(&whole[..whole.len() / 2], "not a whole zip");
}

/// Serves one archive, once, and returns its URL.
fn serve(bytes: Vec<u8>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/clock-1.0.0.zip", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let mut request = BufReader::new(&stream).lines();
        request.find(|line| line.as_ref().unwrap().is_empty());
        let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", bytes.len());
        stream
            .write_all(&[head.as_bytes(), &bytes].concat())
            .unwrap();
    });
    url
}

#[test]
fn a_zip_is_downloaded_and_cannot_ask_for_local_files() {
    let folder = Folder::new(&[("private/init.lua", "")]);
    let manifest = b"depends = { private = { source = 'private' } }";
    let url = serve(archive(|zip| put(zip, "mod.toml", manifest)));
    folder
        .run(&["add", &url])
        .expect(1, &["is on this machine"]);
    folder
        .run(&["add", &serve(archive(|_| {}))])
        .expect(0, &["Added clock, from http://"]);
}

#[test]
fn files_beside_the_mods_folder_are_left_out() {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for path in ["README.txt", "stall/init.lua", "thumbs.db"] {
        put(&mut writer, path, b"");
    }
    let folder = Folder::new(&[]);
    folder.write("download.zip", writer.finish().unwrap().into_inner());
    folder.run(&["add", "download.zip"]).expect(0, &["stall"]);
    assert!(folder.path("mods/stall/init.lua").exists());
    assert!(!folder.path("mods/stall/README.txt").exists());
}
