//! Framing, cutting, and pictures as cameras and editors save them.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat};
use serde_json::json;
use slidebox::puzzle::Random;

use crate::support::{Folder, Player, blocks, png};

const RED: [u8; 4] = [220, 30, 30, 255];

fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn the_frame_is_the_subject_or_else_what_is_opaque_or_else_the_whole() {
    let subject = |x, y| (80..120).contains(&x) && (20..60).contains(&y);
    let logo = png(200, 100, |x, y| match (x, y) {
        _ if subject(x, y) || (x, y) == (5, 5) => RED,
        (..150, _) => [240, 240, 240, 255],
        _ => [20, 30, 90, 80],
    });
    let grey = png(200, 100, |x, y| [90, 90, 90, 255 * u8::from(subject(x, y))]);
    let grain = |x: u32, y: u32| Random::new((x * 1000 + y).into()).below(200) as u8;
    let photo = png(200, 100, |x, y| {
        if subject(x, y) {
            RED
        } else {
            [grain(x, y), grain(x, y), grain(x, y), 255]
        }
    });
    for (picture, options, basis, [x, y, width, height]) in [
        (&logo, "", "subject", [80, 20, 40, 40]),
        (&logo, "--pad 1.5", "subject", [70, 10, 60, 60]),
        (&logo, "--pad 9", "subject", [50, 0, 100, 100]),
        (&logo, "--grid 4x2", "subject", [60, 20, 80, 40]),
        (&grey, "", "alpha", [80, 20, 40, 40]),
        (&photo, "", "whole", [50, 0, 100, 100]),
    ] {
        let folder = Folder::new();
        folder.write("a.png", picture);
        let args = ["cut", "a.png", "-o", "out", "--json"]
            .into_iter()
            .chain(options.split_whitespace());
        let report = &folder.run(&args.collect::<Vec<_>>()).json()[0];
        assert_eq!(
            report["frame"],
            json!({ "x": x, "y": y, "width": width, "height": height }),
            "{options}"
        );
        assert_eq!(report["framed_on"], basis);
        assert_eq!(folder.run(&["check", "out"]).err, "no errors in 1 file\n");
        if options == "--grid 4x2" {
            assert_eq!(report["blank"], json!([1, 4, 5]));
        }
    }
}

#[test]
fn every_kind_of_file_is_cut_upright_and_in_its_own_colours() {
    let halves =
        image::load_from_memory(&png(
            64,
            64,
            |x, _| if x < 32 { [250; 4] } else { [0, 0, 0, 255] },
        ))
        .unwrap();
    let rgb = DynamicImage::from(halves.to_rgb8());
    let jpeg = encoded(&rgb.rotate270(), ImageFormat::Jpeg);
    let turned =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    for (name, bytes) in [
        ("turned.JPG", [&jpeg[..2], turned, &jpeg[2..]].concat()),
        (
            "grey.png",
            encoded(&rgb.to_luma8().into(), ImageFormat::Png),
        ),
        (
            "deep.png",
            encoded(&rgb.to_rgb16().into(), ImageFormat::Png),
        ),
        ("palette.gif", encoded(&rgb, ImageFormat::Gif)),
        ("a.webp", encoded(&rgb, ImageFormat::WebP)),
        ("really-a-bmp.png", encoded(&rgb, ImageFormat::Bmp)),
    ] {
        let folder = Folder::new();
        folder.write(name, bytes);
        folder.run(&["cut", name, "-o", ".", "--grid", "2x2"]);
        let light = |tile| {
            image::open(folder.path(&format!("tile-0{tile}.png")))
                .unwrap()
                .to_luma8()[(16, 16)][0]
                > 200
        };
        assert_eq!(
            [1, 2, 3, 4].map(light),
            [true, false, true, false],
            "{name}"
        );
        assert_eq!(
            folder
                .run(&["replay", name, "--grid", "5x3", "--json"])
                .json()[0]["board"][2]
                .as_array()
                .unwrap()
                .len(),
            5
        );
    }
}

#[test]
fn a_picture_that_cannot_be_used_says_why_and_cut_overwrites_nothing() {
    let (folder, good) = (
        Folder::new(),
        png(64, 64, |x, y| [(x * y) as u8, x as u8, 0, 255]),
    );
    let jpeg = encoded(
        &image::load_from_memory(&good).unwrap().to_rgb8().into(),
        ImageFormat::Jpeg,
    );
    let mut huge = encoded(&DynamicImage::new_rgb8(2, 2), ImageFormat::Bmp);
    huge[18..26].copy_from_slice(&[20_000u32.to_le_bytes(); 2].concat());
    for (bytes, message) in [
        (&good[..good.len() / 2], "cut short"),
        (&jpeg[..jpeg.len() - 200], "cut short"),
        (&png(9, 9, |_, _| RED), "too small"),
        (&huge, "past the limit of 120 megapixels"),
        (b"hello", "it is not a PNG"),
    ] {
        folder.write("a.png", bytes);
        folder
            .run(&["cut", "a.png", "-o", "out"])
            .assert_fails(2, message);
        folder.run(&["replay", "a.png"]).assert_fails(2, message);
    }
    folder.write("a.png", good);
    folder.write("out/tile-07.png", "mine");
    folder
        .run(&["cut", "a.png", "-o", "out"])
        .assert_fails(2, "tile-07.png exists already");
    assert!(!folder.path("out/puzzle.lua").exists());
    assert_eq!(
        folder.run(&["cut", "a.png", "-o", "out", "--force"]).status,
        Some(0)
    );
}

#[test]
fn a_picture_reaches_no_file_outside_the_puzzle_s_folder() {
    let folder = Folder::new();
    let square = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>";
    let outside = folder.write(
        "outside.svg",
        format!("{square}<rect width='9' height='9'/></svg>"),
    );
    folder.write(
        "in/link.svg",
        format!(
            "{square}<image width='9' height='9' href='{}'/></svg>",
            outside.display()
        ),
    );
    let picture = |name: &str| {
        folder.write(
            "in/a.lua",
            blocks("A_", ".A", &format!("preview = [[{name}]]")),
        );
        folder
            .library()
            .load(&folder.request("in/a.lua"))
            .puzzle
            .unwrap()
            .looks
            .preview
    };
    for name in [
        "../outside.svg",
        r"..\outside.svg",
        outside.to_str().unwrap(),
    ] {
        assert_eq!(picture(name), None);
    }
    let linked = picture("link.svg").unwrap();
    assert_eq!(linked.image.paint(linked.part, 1, 1), [[0; 4]]);
}

#[test]
fn tiles_of_a_picture_wear_numbers_until_a_key_takes_them_off() {
    let mut player = Player::bundled("fifteen-picture");
    let fifteens = |player: &Player| player.text().matches("15").count();
    let before = fifteens(&player);
    player.keys("n");
    assert_eq!(fifteens(&player), before - 1);
}

#[test]
fn an_svg_may_be_of_any_size_but_not_one_that_would_take_too_long_to_draw() {
    let (folder, dot) = (Folder::new(), "<circle r='9' fill='red' opacity='.5'/>");
    let pattern = "<pattern id='p' width='20000' height='20000'><circle r='9'/></pattern><circle r='9' fill='url(#p)'/>";
    for (body, message) in [
        (dot.into(), ""),
        (dot.repeat(600), "past the limit"),
        (pattern.into(), "not supported"),
    ] {
        folder.write(
            "a.svg",
            format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{body}</svg>"),
        );
        let ran = folder.run(&["solve", "a.svg", "--grid", "2x2"]);
        assert!(
            ran.err.contains(message) && (ran.status == Some(0)) == message.is_empty(),
            "{ran:?}"
        );
    }
}
