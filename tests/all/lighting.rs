use proscenium::map::Mask;
use proscenium::prelude::*;

use crate::support::*;

const DUSK: [u8; 4] = [20, 20, 20, 255];

fn room(light: Light) -> (Harness, EntityId) {
    let mut game = game(100, 100);
    game.context().add(square(100, WHITE));
    game.context().camera_mut().ambient = color(DUSK);
    let id = game.context().add(Entity::light(light).at((50.0, 50.0)));
    (game, id)
}

fn is_lit(picture: &Pixels, (x, y): (u32, u32)) -> bool {
    picture.get(x, y).unwrap()[0] > 40
}

#[test]
fn coloured_lights_add_up_fade_and_leave_higher_layers_alone() -> Result<()> {
    let (mut game, light) = room(Light::new(color(RED), 30.0));
    game.context()
        .add(Entity::light(Light::new(color(BLUE).with_alpha(0.5), 10.0)).at((50.0, 50.0)));
    game.context().add(square(4, GREEN).layer(Layer(Layer::LIGHT.0 + 1)));
    let picture = game.screenshot()?;
    assert_pixel(&picture, (50, 50), [255, 20, 146, 255]);
    assert_pixel(&picture, (65, 50), [157, 20, 20, 255]);
    assert_pixel(&picture, (82, 50), DUSK);
    assert_pixel(&picture, (1, 1), GREEN);
    assert_ne!(game.context().scene().pick((50.0, 50.0)), Some(light));

    game.context().camera_mut().ambient = Color::WHITE;
    assert_pixel(&game.screenshot()?, (50, 50), WHITE);
    Ok(())
}

#[test]
fn a_cone_turns_with_its_entity() -> Result<()> {
    let (mut game, light) = room(Light::new(Color::WHITE, 45.0).cone(1.0));
    let lit =
        |picture: Pixels| [(70, 50), (70, 65), (50, 70), (30, 50)].map(|at| is_lit(&picture, at));
    assert_eq!(lit(game.screenshot()?), [true, false, false, false]);
    game.context().entity_mut(light)?.rotation = 1.5;
    assert_eq!(lit(game.screenshot()?), [false, false, true, false]);
    Ok(())
}

#[test]
fn polygons_of_either_winding_and_masks_are_lit_and_cast_shadows() -> Result<()> {
    let corners = [(60.0, 40.0), (70.0, 40.0), (70.0, 60.0), (60.0, 60.0)];
    let mut mask = Mask::new(Grid::orthogonal((10.0, 10.0)), (10, 10), 1)?;
    [(6, 4), (6, 5)].into_iter().try_for_each(|cell| mask.set(cell, Blocks::WALKERS))?;
    for round in 0..3 {
        let (mut game, _) = room(Light::new(Color::WHITE, 60.0));
        assert!(is_lit(&game.screenshot()?, (80, 50)));
        let shadows = &mut game.context().camera_mut().shadows;
        match round {
            0 => shadows.add_polygon(corners),
            1 => shadows.add_polygon(corners.into_iter().rev()),
            _ => *shadows = mask.shadows(Blocks::WALKERS),
        }
        let picture = game.screenshot()?;
        let lit = [(65, 50), (73, 50), (78, 74), (74, 78), (20, 50)].map(|at| is_lit(&picture, at));
        assert_eq!(lit, [true, false, false, true, true]);
    }
    Ok(())
}
