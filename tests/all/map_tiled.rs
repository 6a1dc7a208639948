use std::io::Write;

use base64::prelude::*;
use proscenium::map::{Colliders, Content, Outline};
use proscenium::prelude::*;
use serde_json::json;

use crate::support::*;

const TILESET: &str = r#"<tileset name="s" tilewidth="4" tileheight="4" margin="1" spacing="1">
    <image source="../s.png" trans="0000ff"/>
    <tile id="1" type="brick"><objectgroup><object x="0" y="0" width="1" height="4"/></objectgroup></tile>
    <wangsets/>
</tileset>"#;
const TEMPLATE: &str = r#"{ "tileset": { "firstgid": 7, "source": "s.tsx" }, "object": { "gid": 8, "name": "crate", "width": 8, "height": 4,
    "properties": [{ "name": "hp", "type": "int", "value": 1 }, { "name": "wood", "type": "bool", "value": true }] } }"#;

/// Tile 1 is red. Tile 2 is green with a transparent left half.
fn assets() -> Assets {
    let pixel = |x, y| match (x, y) {
        (1..=4, 1..=4) => RED,
        (8..=9, 1..=4) => GREEN,
        (6..=7, _) => BLUE,
        _ => WHITE,
    };
    let sheet = png(&Pixels::from_fn((11, 6), pixel).unwrap());
    Assets::new()
        .embed("s.png", sheet)
        .embed("sets/s.tsx", TILESET)
        .embed("sets/crate.tj", TEMPLATE)
}

fn tmx(attributes: &str, body: &str) -> Result<Map> {
    let head = r#"<?xml version="1.0"?><map orientation="orthogonal" width="2" height="2" tilewidth="4" tileheight="4""#;
    assets()
        .embed(
            "m.TMX",
            format!(
                r#"{head} {attributes}><tileset firstgid="1" source="sets/s.tsx"/>{body}</map>"#
            ),
        )
        .load("m.TMX")
}

fn layer(data: &str) -> String {
    format!(r#"<layer name="ground" width="2" height="2">{data}</layer>"#)
}

fn packed(compression: &str, ids: &[u32]) -> String {
    let (bytes, level) = (
        ids.iter().flat_map(|id| id.to_le_bytes()).collect::<Vec<_>>(),
        flate2::Compression::fast(),
    );
    let mut out = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, level).write_all(&bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, level).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(
            &bytes[..],
            &mut out,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => out = bytes,
    }
    layer(&format!(
        "<data encoding=\"base64\" compression=\"{compression}\">\n  {}\n</data>",
        BASE64_STANDARD.encode(out)
    ))
}

fn draw(map: &Map) -> Pixels {
    let mut game = game(8, 8);
    game.context().camera_mut().sampling = Some(Sampling::Nearest);
    game.context().add_map(map).unwrap();
    game.screenshot().unwrap()
}

const IDS: [u32; 4] = [1, 2, 0, 0x8000_0002];

#[test]
fn every_encoding_in_both_formats_gives_one_map() -> Result<()> {
    let map = tmx("", &layer("<data encoding=\"csv\">\r\n1,2,\r\n0,2147483650\r\n</data>"))?;
    for (at, expected) in
        [((0, 0), RED), ((4, 0), BLACK), ((7, 0), GREEN), ((4, 7), GREEN), ((7, 7), BLACK)]
    {
        assert_pixel(&draw(&map), at, expected);
    }
    for compression in ["", "zlib", "gzip", "zstd"] {
        assert_eq!(tmx("", &packed(compression, &IDS))?, map);
    }
    assert_eq!(
        tmx(
            "",
            &layer(r#"<data><tile gid="1"/><tile gid="2"/><tile/><tile gid="2147483650"/></data>"#)
        )?,
        map
    );
    let json = json!({
        "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 4, "tileheight": 4,
        "tilesets": [{ "firstgid": 1, "source": r"sets\s.tsx" }],
        "layers": [{ "type": "tilelayer", "name": "ground", "width": 2, "height": 2, "data": IDS }],
    });
    assert_eq!(assets().embed("m.tmj", format!("\u{feff}{json}")).load::<Map>("m.tmj")?, map);
    assert_eq!(draw(&assets().embed("m.toml", map.to_toml()?).load("m.toml")?), draw(&map));
    Ok(())
}

#[test]
fn an_infinite_map_is_as_large_as_its_chunks_and_groups_pass_their_settings_down() -> Result<()> {
    let chunks = r#"<data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="0" y="0" width="2" height="1">1,0</chunk></data>"#;
    let map = tmx(
        r#"infinite="1""#,
        &format!(
            r##"<group offsetx="4" opacity="0.5" tintcolor="#ff80ffff">{}</group>"##,
            layer(chunks)
        ),
    )?;
    assert_eq!(
        (map.area.first, map.area.size, map.bounds()),
        (ivec2(-2, -1), uvec2(4, 2), Rect::new(-8.0, -4.0, 20.0, 8.0))
    );
    assert_pixel(&draw(&map), (5, 1), [64, 0, 0, 255]);
    Ok(())
}

#[test]
fn objects_templates_properties_and_collision_shapes_are_kept() -> Result<()> {
    let objects = r##"<objectgroup name="things">
        <object id="1" template="sets/crate.tj" x="0" y="8"><properties><property name="hp" type="int" value="9"/></properties></object>
        <object id="2" name="007" class="solid" x="20" y="0" rotation="90"><polygon points="0,0 4,0 0,4"/><properties>
            <property name="glow" type="color" value="#80ff0000"/><property name="note">two
lines</property><property name="size" type="class"><properties><property name="w" type="float" value="1.5"/></properties></property>
        </properties></object>
        <object id="3" x="1" y="1" width="9" height="9"><text>Hello</text></object>
    </objectgroup>"##;
    let map = tmx(r#"novelty="1""#, &(packed("", &IDS) + objects))?;
    let Content::Objects(props) = &map.layers[1].content else { panic!("tile objects are props") };
    assert_eq!(
        (props[0].name.as_str(), props[0].kind.as_str(), props[0].bounds()),
        ("crate", "brick", Rect::new(0.0, 4.0, 8.0, 4.0))
    );
    assert_eq!((props[0].data.get::<u8>("hp")?, props[0].data.get::<bool>("wood")?), (9, true));
    let wedge = &map.regions()[0];
    assert!(
        wedge.id == "007"
            && matches!(wedge.outline, Outline::Polygon(_))
            && wedge.outline.contains(&map.grid, (19.0, 1.0))
    );
    assert_eq!(
        (wedge.data.get::<Color>("glow")?.to_bytes(), wedge.data.get::<String>("note")?),
        ([255, 0, 0, 128], "two\nlines".into())
    );
    assert_eq!(wedge.data.get::<toml::Table>("size")?["w"].as_float(), Some(1.5));
    for unsupported in ["`novelty`", "`wangsets`"] {
        assert!(
            map.warnings.iter().any(|warning| warning.contains(unsupported)),
            "{:?}",
            map.warnings
        );
    }

    let mut colliders = Colliders::new();
    colliders.add_map(&map);
    let hit =
        |from: (f32, f32), to: (f32, f32)| colliders.cast_ray(from, to).unwrap().point.x.round();
    // A tile's shape, the same mirrored, the same on the stretched crate, and the solid region.
    assert_eq!(
        [
            hit((0.0, 1.0), (9.0, 1.0)),
            hit((3.0, 6.0), (9.0, 6.0)),
            hit((3.0, 6.0), (0.0, 6.0)),
            hit((30.0, 1.0), (9.0, 1.0))
        ],
        [4.0, 7.0, 2.0, 20.0]
    );
    Ok(())
}

#[test]
fn a_collection_can_cut_its_tiles_from_a_larger_image() -> Result<()> {
    let set = r#"<tileset firstgid="10" name="s"><tileoffset x="1" y="0"/><tile id="5" x="8" y="1" width="2" height="4"><image source="s.png"/></tile></tileset>"#;
    let picture = draw(&tmx("", &(set.to_owned() + &packed("", &[15, 0, 0, 0])))?);
    (0..)
        .zip([BLACK, GREEN, GREEN, BLACK])
        .for_each(|(x, expected)| assert_pixel(&picture, (x, 3), expected));
    Ok(())
}

#[test]
fn a_fault_names_the_file_and_the_place_and_a_bomb_is_not_unpacked() {
    assert_error(tmx("", r#"<tileset firstgid="9" source="gone.tsx"/>"#), &["m.TMX", "gone.tsx"]);
    let unseen = r#"<tileset firstgid="9" name="u" tilewidth="4" tileheight="4"><image source="gone.png"/></tileset>"#;
    assert_error(
        tmx("", &(unseen.to_owned() + &packed("", &[1, 1, 9, 1]))),
        &["m.TMX", "layer `ground`", "cell (0, 1)", "tile id 9", "gone.png"],
    );
    assert_error(
        tmx("", &packed("zlib", &[1, 1, 1])),
        &["m.TMX", "layer `ground`", "3 cells, not 4"],
    );
    assert_error(
        tmx("", &packed("gzip", &vec![0; 1 << 20])),
        &["layer `ground`", "more than its 4 cells"],
    );
    assert_error(tmx("", &packed("lzma", &IDS)), &["layer `ground`", "`lzma`"]);
    assert_error(tmx(r#"version="2.0""#, ""), &["m.TMX", "version \"2.0\""]);
    assert_error(tmx("", &("<group>".repeat(500) + &"</group>".repeat(500))), &["m.TMX", "limit"]);
    let far = r#"<data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="900000" y="900000" width="1" height="1">1</chunk></data>"#;
    assert_error(tmx(r#"infinite="1""#, &layer(far)), &["m.TMX", "limit"]);
}
