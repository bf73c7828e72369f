//! Framing and cutting pictures, reading them as cameras and editors save them, and refusing bad
//! ones.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat};
use serde_json::{Value, json};
use slidebox::picture;
use slidebox::puzzle::{Picture, Random};

use crate::support::{Folder, Player, Ran, blocks, png};

const RED: [u8; 4] = [220, 30, 30, 255];

fn encode(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn decode_to_rgb(bytes: &[u8]) -> DynamicImage {
    image::load_from_memory(bytes).unwrap().to_rgb8().into()
}

/// An SVG file that is `side` pixels square.
fn svg(side: u32, body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='{side}' height='{side}'>{body}</svg>")
}

// Framing

/// Whether a pixel of a 200×100 picture is in its subject, which is a square of 40 at (80, 20).
fn is_in_subject(x: u32, y: u32) -> bool {
    (80..120).contains(&x) && (20..60).contains(&y)
}

/// A red subject on a pale background, with one stray red pixel and a faint blue shadow.
fn logo() -> Vec<u8> {
    png(200, 100, |x, y| {
        let is_stray = x == 5 && y == 5;
        if is_in_subject(x, y) || is_stray {
            RED
        } else if x < 150 {
            [240, 240, 240, 255]
        } else {
            [20, 30, 90, 80]
        }
    })
}

/// Cuts a picture, checks that the result is a valid puzzle, and returns the report.
fn cut(picture: &[u8], options: &[&str]) -> Value {
    let folder = Folder::new();
    folder.write("a.png", picture);
    let args = [&["cut", "a.png", "-o", "out", "--json"], options].concat();
    let report = folder.run(&args).json().remove(0);
    assert_eq!(folder.run(&["check", "out"]).err, "no errors in 1 file\n");
    report
}

fn frame(x: u32, y: u32, width: u32, height: u32) -> Value {
    json!({ "x": x, "y": y, "width": width, "height": height })
}

#[test]
fn a_logo_is_framed_on_its_subject_and_not_on_strays_or_shadows() {
    let report = cut(&logo(), &[]);
    assert_eq!(report["framed_on"], "subject");
    assert_eq!(report["frame"], frame(80, 20, 40, 40));
}

#[test]
fn padding_scales_the_frame_about_its_centre() {
    let report = cut(&logo(), &["--pad", "1.5"]);
    assert_eq!(report["framed_on"], "subject");
    assert_eq!(report["frame"], frame(70, 10, 60, 60));
}

#[test]
fn padding_never_takes_the_frame_outside_the_picture() {
    let report = cut(&logo(), &["--pad", "9"]);
    assert_eq!(report["framed_on"], "subject");
    assert_eq!(report["frame"], frame(50, 0, 100, 100));
}

#[test]
fn the_frame_is_widened_to_the_grid_and_blank_tiles_are_reported() {
    let report = cut(&logo(), &["--grid", "4x2"]);
    assert_eq!(report["framed_on"], "subject");
    assert_eq!(report["frame"], frame(60, 20, 80, 40));
    assert_eq!(report["blank"], json!([1, 4, 5]));
}

#[test]
fn a_picture_with_no_colour_is_framed_on_what_is_opaque() {
    let grey = png(200, 100, |x, y| {
        let alpha = if is_in_subject(x, y) { 255 } else { 0 };
        [90, 90, 90, alpha]
    });
    let report = cut(&grey, &[]);
    assert_eq!(report["framed_on"], "alpha");
    assert_eq!(report["frame"], frame(80, 20, 40, 40));
}

#[test]
fn a_photograph_is_framed_whole() {
    let photograph = png(200, 100, |x, y| {
        if is_in_subject(x, y) {
            return RED;
        }
        let noise = Random::new((x * 1000 + y).into()).below(200) as u8;
        [noise, noise, noise, 255]
    });
    let report = cut(&photograph, &[]);
    assert_eq!(report["framed_on"], "whole");
    assert_eq!(report["frame"], frame(50, 0, 100, 100));
}

// Formats

/// A JPEG file of `image` that is stored on its side, with an Exif note to turn it upright.
fn sideways_jpeg(image: &DynamicImage) -> Vec<u8> {
    const EXIF_TURN_CLOCKWISE: &[u8] =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let jpeg = encode(&image.rotate270(), ImageFormat::Jpeg);
    let (start_marker, rest) = jpeg.split_at(2);
    [start_marker, EXIF_TURN_CLOCKWISE, rest].concat()
}

fn is_tile_light(folder: &Folder, number: u32) -> bool {
    let tile = image::open(folder.path(&format!("tile-{number:02}.png"))).unwrap();
    let [brightness] = tile.to_luma8().get_pixel(16, 16).0;
    brightness > 200
}

#[test]
fn every_kind_of_file_is_cut_upright_and_in_its_own_colours() {
    let light_on_the_left = png(64, 64, |x, _| match x {
        ..32 => [250, 250, 250, 250],
        _ => [0, 0, 0, 255],
    });
    let rgb = decode_to_rgb(&light_on_the_left);
    let files = [
        ("turned.JPG", sideways_jpeg(&rgb)),
        ("grey.png", encode(&rgb.to_luma8().into(), ImageFormat::Png)),
        ("deep.png", encode(&rgb.to_rgb16().into(), ImageFormat::Png)),
        ("palette.gif", encode(&rgb, ImageFormat::Gif)),
        ("a.webp", encode(&rgb, ImageFormat::WebP)),
        ("really-a-bmp.png", encode(&rgb, ImageFormat::Bmp)),
    ];
    for (name, bytes) in files {
        let folder = Folder::new();
        folder.write(name, bytes);
        folder.run(&["cut", name, "-o", ".", "--grid", "2x2"]);
        for left_tile in [1, 3] {
            assert!(is_tile_light(&folder, left_tile), "{name}");
        }
        for right_tile in [2, 4] {
            assert!(!is_tile_light(&folder, right_tile), "{name}");
        }

        let replayed = folder.run(&["replay", name, "--grid", "5x3", "--json"]);
        let last_row = &replayed.json()[0]["board"][2];
        assert_eq!(last_row.as_array().unwrap().len(), 5, "{name}");
    }
}

#[test]
fn tiles_of_a_picture_show_numbers_until_a_key_hides_them() {
    let mut player = Player::bundled("fifteen-picture");
    let fifteens_before = player.text().matches("15").count();
    player.keys("n");
    let fifteens_after = player.text().matches("15").count();
    assert_eq!(fifteens_after, fifteens_before - 1);
}

// Files that are refused

fn detailed_png() -> Vec<u8> {
    png(64, 64, |x, y| [(x * y) as u8, x as u8, 0, 255])
}

fn detailed_jpeg() -> Vec<u8> {
    encode(&decode_to_rgb(&detailed_png()), ImageFormat::Jpeg)
}

/// Asserts that a file can be neither cut nor played, and that both say `message`.
#[track_caller]
fn assert_refused(bytes: &[u8], message: &str) {
    let folder = Folder::new();
    folder.write("a.png", bytes);
    let cut = folder.run(&["cut", "a.png", "-o", "out"]);
    cut.assert_fails(2, message);
    folder.run(&["replay", "a.png"]).assert_fails(2, message);
}

#[test]
fn a_png_file_that_is_cut_short_is_refused() {
    let whole = detailed_png();
    assert_refused(&whole[..whole.len() / 2], "cut short");
}

#[test]
fn a_jpeg_file_that_is_cut_short_is_refused() {
    let whole = detailed_jpeg();
    assert_refused(&whole[..whole.len() - 200], "cut short");
}

/// A JPEG file that holds a second, whole one in its headers, as a camera's files do.
fn jpeg_with_thumbnail() -> Vec<u8> {
    const APP2_MARKER: &[u8] = b"\xff\xe2";
    let thumbnail = encode(&DynamicImage::new_rgb8(8, 8), ImageFormat::Jpeg);
    let segment_length = (thumbnail.len() as u16 + 2).to_be_bytes();
    let jpeg = detailed_jpeg();
    let (start_marker, rest) = jpeg.split_at(2);
    [start_marker, APP2_MARKER, &segment_length, &thumbnail, rest].concat()
}

#[test]
fn a_jpeg_file_is_refused_wherever_it_is_cut_even_after_a_whole_thumbnail() {
    let whole = jpeg_with_thumbnail();
    assert_eq!(picture::decode(&whole).unwrap().width(), 64);
    // Fewer bytes than this are not recognised as a JPEG file.
    let signature_length = 3;
    for length in signature_length..whole.len() {
        let Err(error) = picture::decode(&whole[..length]) else {
            panic!("{length} of {} bytes were accepted", whole.len());
        };
        assert!(error.contains("cut short"), "{length} bytes: {error}");
    }
}

#[test]
fn a_jpeg_file_may_have_other_data_after_its_picture() {
    let plain = detailed_jpeg();
    let with_trailer = [&plain[..], b"a camera's own notes \xff\xda\x01"].concat();
    assert!(picture::decode(&with_trailer).unwrap() == picture::decode(&plain).unwrap());
}

#[test]
fn a_picture_that_is_too_small_for_its_tiles_is_refused() {
    assert_refused(&png(9, 9, |_, _| RED), "too small");
}

#[test]
fn a_picture_that_claims_too_many_pixels_is_refused() {
    let mut bmp = encode(&DynamicImage::new_rgb8(2, 2), ImageFormat::Bmp);
    let side = 20_000_u32.to_le_bytes();
    let width_field = 18..22;
    let height_field = 22..26;
    bmp[width_field].copy_from_slice(&side);
    bmp[height_field].copy_from_slice(&side);
    assert_refused(&bmp, "past the limit of 120 megapixels");
}

#[test]
fn a_file_that_is_not_a_picture_is_refused() {
    assert_refused(b"hello", "it is not a PNG");
}

#[test]
fn cut_overwrites_nothing_unless_it_is_forced() {
    let folder = Folder::new();
    folder.write("a.png", detailed_png());
    folder.write("out/tile-07.png", "mine");

    let refused = folder.run(&["cut", "a.png", "-o", "out"]);
    refused.assert_fails(2, "tile-07.png exists already");
    assert!(!folder.path("out/puzzle.lua").exists());

    let forced = folder.run(&["cut", "a.png", "-o", "out", "--force"]);
    assert_eq!(forced.status, Some(0));
}

// Files outside a puzzle's folder

/// Loads a script in the folder `in` that names a preview. It is `None` if the picture is not used.
fn load_preview(folder: &Folder, name: &str) -> Option<Picture> {
    let script = blocks("A_", ".A", &format!("preview = [[{name}]]"));
    folder.write("in/a.lua", script);
    let loaded = folder.library().load(&folder.request("in/a.lua"));
    loaded.puzzle.unwrap().looks.preview
}

#[test]
fn a_script_cannot_name_a_picture_outside_its_folder() {
    let folder = Folder::new();
    let outside = folder.write("outside.svg", svg(9, "<rect width='9' height='9'/>"));
    assert_eq!(load_preview(&folder, "../outside.svg"), None);
    assert_eq!(load_preview(&folder, r"..\outside.svg"), None);
    assert_eq!(load_preview(&folder, outside.to_str().unwrap()), None);
}

#[test]
fn an_svg_file_cannot_show_another_file() {
    let folder = Folder::new();
    let outside = folder.write("outside.svg", svg(9, "<rect width='9' height='9'/>"));
    let link = format!("<image width='9' height='9' href='{}'/>", outside.display());
    folder.write("in/link.svg", svg(9, &link));

    let preview = load_preview(&folder, "link.svg").unwrap();
    assert_eq!(preview.image.paint(preview.part, 1, 1), [[0; 4]]);
}

// SVG files

/// A shape that is drawn on a layer of its own, because it is translucent.
const TRANSLUCENT_DOT: &str = "<circle r='9' fill='red' opacity='.5'/>";

/// Shapes on which the SVG library panics while it parses them.
const PANICS_WHEN_PARSED: &str = "<mask id='m'><circle r='40'/></mask>\
    <g mask='url(#m)' transform='rotate(10)'>\
    <rect x='3e38' width='9' height='9' rx='2'/><circle r='9'/></g>";

/// A shape on which the SVG library panics while it paints some tiles, but not the whole picture.
const PANICS_WHEN_PAINTED: &str = "<path d='M0 0A9 9 0 0 1 1e30 9' stroke='red'/>";

fn solve_tiny_svg(body: &str) -> Ran {
    let folder = Folder::new();
    folder.write("a.svg", svg(9, body));
    folder.run(&["solve", "a.svg", "--grid", "2x2"])
}

#[test]
fn an_svg_file_is_never_too_small_for_its_tiles() {
    let ran = solve_tiny_svg(TRANSLUCENT_DOT);
    assert_eq!(ran.status, Some(0), "{ran:?}");
}

#[test]
fn an_svg_file_with_too_many_layers_is_refused() {
    solve_tiny_svg(&TRANSLUCENT_DOT.repeat(600)).assert_fails(2, "past the limit");
}

#[test]
fn an_svg_file_with_a_pattern_is_refused() {
    let pattern = "<pattern id='p' width='20000' height='20000'><circle r='9'/></pattern>\
        <circle r='9' fill='url(#p)'/>";
    solve_tiny_svg(pattern).assert_fails(2, "not supported");
}

#[test]
fn an_svg_file_on_which_the_library_panics_fails_to_load() {
    for body in [PANICS_WHEN_PARSED, PANICS_WHEN_PAINTED] {
        let error = picture::load(svg(100, body).as_bytes()).unwrap_err();
        assert!(error.contains("cannot be drawn"), "{error}");
    }
}

#[test]
fn rendering_an_svg_file_on_which_the_library_panics_gives_one_message_that_names_it() {
    for body in [PANICS_WHEN_PARSED, PANICS_WHEN_PAINTED] {
        let folder = Folder::new();
        folder.write("bad.svg", svg(100, body));
        let ran = folder.run(&["render", "bad.svg", "-o", "out.png", "--size", "200x200"]);
        ran.assert_fails(2, "cannot be drawn");
        assert!(ran.err.contains("bad.svg"), "{ran:?}");
        assert!(!ran.err.contains("panicked"), "{ran:?}");
    }
}

#[test]
fn a_script_that_names_an_svg_file_on_which_the_library_panics_loads_without_it() {
    for body in [PANICS_WHEN_PARSED, PANICS_WHEN_PAINTED] {
        let folder = Folder::new();
        folder.write("in/bad.svg", svg(100, body));
        assert_eq!(load_preview(&folder, "bad.svg"), None);
    }
}

#[test]
fn an_svg_file_with_a_distant_shape_that_can_be_drawn_is_accepted() {
    let wide_background = svg(100, "<rect width='1e6' height='1e6' fill='red'/>");
    let picture = picture::load(wide_background.as_bytes()).unwrap();
    assert_eq!(picture.image.paint(picture.part, 1, 1), [[255, 0, 0, 255]]);
}

// Recognising pictures, and their colours

#[test]
fn a_picture_is_recognised_by_its_content() {
    let folder = Folder::new();
    let image = decode_to_rgb(&logo());
    folder.write("photos/a.jfif", encode(&image, ImageFormat::Jpeg));
    folder.write("photos/b", encode(&image, ImageFormat::Png));
    folder.write("photos/c.tif", encode(&image, ImageFormat::Tiff));
    folder.write("photos/d", svg(40, "<circle r='30' fill='red'/>"));
    let ran = folder.run(&["check", "photos"]);
    assert_eq!(ran.err, "no errors in 4 files\n");
}

#[test]
fn a_board_that_begins_like_a_bmp_file_is_still_a_board() {
    let folder = Folder::new();
    folder.write("board", "BMooooBMooooAAoooooooooooooooooooooo");
    assert_eq!(
        folder.run(&["replay", "board", "--json"]).json()[0]["title"],
        "Rush Hour"
    );
}

#[test]
fn heic_and_avif_pictures_get_advice() {
    let folder = Folder::new();
    for (brand, name) in [("heic", "HEIC"), ("avif", "AVIF")] {
        folder.write("photo", format!("\0\0\0\x1cftyp{brand}\0\0\0\0mif1"));
        let advice = format!("cannot read {name} pictures: save it as JPEG or PNG");
        folder.run(&["replay", "photo"]).assert_fails(2, &advice);
        folder
            .run(&["cut", "photo", "-o", "out"])
            .assert_fails(2, &advice);
    }
}

/// Decodes a PNG file of one pixel that has an ICC profile.
fn decoded_with_profile(pixel: [u8; 3], profile: Vec<u8>) -> [u8; 3] {
    use image::ImageEncoder;
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut bytes);
    encoder.set_icc_profile(profile).unwrap();
    encoder
        .write_image(&pixel, 1, 1, image::ExtendedColorType::Rgb8)
        .unwrap();
    picture::decode(&bytes).unwrap().to_rgb8().get_pixel(0, 0).0
}

#[test]
fn a_colour_profile_is_applied_and_a_damaged_one_is_ignored() {
    // This is sRGB's pure red, as Display P3 writes it.
    let red_in_p3 = [234, 51, 35];
    let profile = moxcms::ColorProfile::new_display_p3().encode().unwrap();
    let [red, green, blue] = decoded_with_profile(red_in_p3, profile.clone());
    assert!(
        red >= 253 && green <= 8 && blue <= 8,
        "{red} {green} {blue}"
    );
    assert_eq!(
        decoded_with_profile(red_in_p3, profile[..100].to_vec()),
        red_in_p3
    );
}
