//! Tiled's objects, and maps that Tiled opens though something in them is old or stale.

use proscenium::map::{Content, Outline, Prop};
use proscenium::prelude::*;
use serde_json::json;

use crate::support::*;

fn assets() -> Assets {
    Assets::new().embed("t.png", png(&Pixels::from_fn((16, 8), |_, _| GREEN).unwrap()))
}

fn tmx(tiles: &str, layers: &str) -> Result<Map> {
    let text = format!(
        r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png"/>{tiles}</tileset>
        {layers}</map>"#
    );
    assets().embed("m.tmx", text).load("m.tmx")
}

fn property(name: &str, kind: &str, value: u32) -> String {
    format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
}

#[test]
fn an_object_inherits_from_its_tile_and_leads_to_others_even_after_being_saved() -> Result<()> {
    let tile = format!(
        r#"<tile id="0" type="coin"><properties>{}{}</properties></tile>"#,
        property("value", "int", 5),
        property("weight", "int", 1)
    );
    let links = property("opens", "object", 2) + &property("drops", "object", 1);
    let objects = format!(
        r#"<objectgroup name="things">
        <object id="1" name="prize" gid="1" y="8"><properties>{}</properties></object>
        <object id="2" name="door" width="4" height="4"/>
        <object id="3" name="lever"><properties>{links}</properties></object>
        </objectgroup>"#,
        property("weight", "int", 9)
    );
    let text = tmx(&tile, &objects)?.to_toml()?;
    assert!(text.starts_with("version = 2"));
    let map: Map = assets().embed("m.toml", text).load("m.toml")?;

    let mut game = game(16, 8);
    let shown = game.context().add_map(&map)?;
    let link = |name| shown.region("lever").unwrap().data.get::<u32>(name);
    assert_eq!(shown.region_numbered(link("opens")?).unwrap().id, "door");
    assert!(shown.region(&link("opens")?.to_string()).is_none(), "a number is no name");
    let prize = shown.prop_numbered(link("drops")?).unwrap();
    assert_eq!(shown.prop("prize"), Some(prize));
    let prop = game.context().entity(prize)?.data::<Prop>().unwrap();
    assert_eq!(
        (prop.kind.as_str(), prop.data.to_string()),
        ("coin", "value = 5, weight = 9".into())
    );
    Ok(())
}

#[test]
fn a_text_object_is_drawn_in_its_box_as_plain_text() -> Result<()> {
    let draw = |attributes: &str| {
        let object = format!(
            r##"<objectgroup><object id="1" x="20" y="10" width="160" height="80">
            <text color="#ff0000" pixelsize="20" {attributes}>\b1</text></object></objectgroup>"##
        );
        let map: Map = assets().embed("m.toml", tmx("", &object)?.to_toml()?).load("m.toml")?;
        let mut game = game(200, 100);
        game.context().add_map(&map)?;
        Ok::<_, Error>(extent(&game.screenshot()?, |pixel| pixel[0] > 127 && pixel[1] == 0))
    };
    let plain = draw("")?;
    assert!(
        Rect::new(19.0, 10.0, 40.0, 24.0).encloses(plain) && plain.size().x > 20.0,
        "{plain:?}"
    );
    assert!(
        draw(r#"halign="center" valign="center""#)?.center().abs_diff_eq(vec2(100.0, 50.0), 3.0)
    );
    let far = draw(r#"halign="right" valign="bottom" wrap="1""#)?;
    assert!(Rect::new(140.0, 66.0, 40.0, 24.0).encloses(far), "{far:?}");
    Ok(())
}

#[test]
fn ids_past_their_tileset_are_left_out_with_a_warning() -> Result<()> {
    let map = tmx(
        r#"<tile id="0"><animation><frame tileid="1" duration="9"/><frame tileid="7" duration="9"/></animation></tile>"#,
        r#"<layer name="ground"><data encoding="csv">1,3</data></layer>
        <objectgroup name="spawns"><object id="1" name="start" gid="9" x="2" y="8"/></objectgroup>"#,
    )?;
    let Content::Tiles(ground) = &map.layers[0].content else { panic!("no tiles") };
    assert_eq!([(0, 0), (1, 0)].map(|cell| ground.get(cell).is_some()), [true, false]);
    assert_eq!(map.regions()[0].outline, Outline::Point(vec2(2.0, 8.0)));
    let warnings = map.warnings.join("\n");
    for part in
        ["`ground`: the tile id 3 in cell (1, 0)", "`spawns`: the tile id 9", "animation of `t:0`"]
    {
        assert!(warnings.contains(part), "{warnings}");
    }
    Ok(())
}

#[test]
fn json_from_tiled_1_0_loads() -> Result<()> {
    let tileset = json!({
        "firstgid": 1, "name": "t", "image": "t.png", "tilewidth": 8, "tileheight": 8,
        "tiles": { "0": { "type": "water" } },
        "tileproperties": { "0": { "deep": true }, "1": { "glow": "#80ff0000" } },
        "tilepropertytypes": { "0": { "deep": "bool" }, "1": { "glow": "color" } },
    });
    let object = json!({ "id": 1, "properties": { "hp": 3 }, "propertytypes": { "hp": "int" } });
    let text = json!({
        "version": 1, "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [tileset], "layers": [{ "type": "objectgroup", "objects": [object] }],
    });
    let assets = assets().embed("m.json", text.to_string());
    let map: Map = assets.load("m.json")?;
    assert_eq!(map.warnings, [""; 0]);
    assert_eq!(map.art(&assets, "t:0")?.data().to_string(), r#"class = "water", deep = true"#);
    assert_eq!(map.art(&assets, "t:1")?.data().get::<Color>("glow")?.to_bytes(), [255, 0, 0, 128]);
    assert_eq!(map.regions()[0].data.get::<u8>("hp")?, 3);
    Ok(())
}
