//! Carries out orders.

use proscenium::map::Content;
use proscenium::prelude::*;

use crate::document::{Document, absolute};
use crate::editor::Editor;
use crate::orders::Order;
use crate::selection::Clipping;
use crate::tools::{Tool, Workbench};
use crate::tower::Floor;
use crate::walk::Walker;
use crate::{art, dialogs, form, layers, tower, words};

impl Editor {
    pub fn carry_out(&mut self, cx: &mut Context, order: Order) -> Result<()> {
        let shared = self.bench.clone();
        let (is_changed, path) =
            (shared.borrow().document.undo.is_changed(), shared.borrow().document.path.clone());
        if matches!(order, Order::Save | Order::SaveAs) {
            // The question that it waited for was left unanswered.
            self.afterwards = None;
        }
        match order {
            Order::Quit if form::holds_changes(cx)? => Ok(()),
            Order::New | Order::NewFloor | Order::Open | Order::Quit if is_changed => {
                self.afterwards = Some(order);
                dialogs::ask_to_save(cx)
            }
            Order::New | Order::NewFloor | Order::Open | Order::Quit => self.leave(cx, order),
            Order::Discard => self.afterwards.take().map_or(Ok(()), |order| self.leave(cx, order)),
            Order::Create(map) => self.take_up(cx, Document::new(*map)),
            Order::Load(path) => self.take_up(cx, Document::open(cx.assets(), &path)?),
            Order::Save | Order::SaveFirst | Order::SaveAs => match path {
                Some(path) if !matches!(order, Order::SaveAs) => Order::SaveTo(path).send(cx),
                path => dialogs::choose_file(cx, dialogs::SAVE, path.as_deref(), Order::SaveTo),
            },
            Order::SaveTo(path) => {
                self.save(&path)?;
                cx.toast(Phrase::key("notice.saved")).and_then(|_| Order::Discard.send(cx))
            }
            Order::Fit => {
                self.fit(cx);
                Ok(())
            }
            Order::Walk | Order::Cancel if self.walker.is_some() => {
                self.stop_walking(cx);
                Ok(())
            }
            Order::Walk => {
                let document = &mut shared.borrow_mut().document;
                let walls = Floor::of(document).map(|floor| floor.walls(document)).transpose()?;
                let walls = walls.unwrap_or_default();
                self.walker = Some(Walker::start(cx, document.map(), &walls, &self.shown)?);
                Ok(())
            }
            Order::Language(code) => words::choose_language(cx, code),
            Order::AskForFloor => self.leave(cx, Order::NewFloor),
            Order::CreateFloor(answers) => {
                let serial = cx.random().bits() as u32;
                self.take_up(cx, tower::new_floor(&answers, serial)?)?;
                dialogs::close(cx)
            }
            Order::Tool(Tool::Events | Tool::Play) if self.floor().is_none() => Ok(()),
            Order::Cell(cell) => self.use_cell(cx, cell),
            order => {
                self.afterwards = None;
                self.stop_walking(cx);
                self.edit(cx, &mut shared.borrow_mut(), order)
            }
        }
    }

    fn leave(&mut self, cx: &mut Context, order: Order) -> Result<()> {
        match order {
            Order::New => dialogs::new_map(cx),
            Order::NewFloor => {
                form::open(cx, tower::new_floor_draft(&self.bench.borrow().document)?)
            }
            Order::Open => dialogs::choose_file(
                cx,
                dialogs::OPEN,
                self.bench.borrow().document.path.as_deref(),
                Order::Load,
            ),
            _ => {
                cx.quit();
                Ok(())
            }
        }
    }

    fn floor(&self) -> Option<Floor> {
        Floor::of(&self.bench.borrow().document)
    }

    fn save(&self, path: &std::path::Path) -> Result<()> {
        let document = &mut self.bench.borrow_mut().document;
        let is_renamed = document.place()? != absolute(path)?;
        let original = Floor::of(document).filter(|_| is_renamed);
        if original.is_some() && !document.place()?.exists() {
            return Err(Error::other("error.unsaved_floor"));
        }
        document.save(path)?;
        // Under another name, it may be another floor.
        document.canvas.have_files_changed |= is_renamed;
        let Some(floor) = Floor::of(document) else { return Ok(()) };
        if let Some(original) = original {
            floor.copy_from(&original, document)?;
        }
        floor.create_missing_files()
    }

    fn use_cell(&mut self, cx: &mut Context, cell: IVec2) -> Result<()> {
        let is_on_map = self.bench.borrow().document.map().area.contains(cell);
        let Some(floor) = self.floor().filter(|_| is_on_map) else { return Ok(()) };
        if self.bench.borrow().tool == Tool::Events {
            let topics = floor.topics(&mut self.bench.borrow_mut().document, cell)?;
            return dialogs::choose_topic(cx, cell, topics);
        }
        let path = self.bench.borrow().document.place()?;
        self.save(&path)?;
        self.trials.push(tower::Trial::start(cx, &floor, cell)?);
        Ok(())
    }

    fn take_up(&mut self, cx: &mut Context, document: Document) -> Result<()> {
        self.stop_walking(cx);
        // What was copied may be of another library.
        *self.bench.borrow_mut() = Workbench::new(document);
        self.clipboard = None;
        self.adopt(cx)
    }

    fn stop_walking(&mut self, cx: &mut Context) {
        if let Some(walker) = self.walker.take() {
            walker.stop(cx);
        }
    }

    fn edit(&mut self, cx: &mut Context, bench: &mut Workbench, order: Order) -> Result<()> {
        let Workbench { document, layer, .. } = bench;
        match order {
            Order::Undo | Order::Redo => {
                if matches!(order, Order::Undo) {
                    document.undo.undo(&mut document.canvas)?;
                } else {
                    document.undo.redo(&mut document.canvas)?;
                }
                // Art whose import has been undone must not be painted.
                bench.art.take_if(|art| document.map().art(cx.assets(), art.id()).is_err());
                self.clipboard.take_if(|_| document.canvas.have_files_changed);
                bench.deselect();
            }
            Order::Copy | Order::Cut | Order::Delete | Order::Paste => {
                self.use_clipboard(bench, &order)?
            }
            Order::SelectAll => {
                bench.selection = Some(bench.cells().1);
                bench.tool = Tool::Select;
            }
            Order::Confirm => bench.finish_points(cx.assets())?,
            Order::Cancel => bench.deselect(),
            Order::Tool(tool) if tool == bench.tool => {}
            Order::Tool(tool) => {
                bench.tool = tool;
                bench.points = Vec::new();
                bench.selection = None;
            }
            Order::Grid => bench.shows_grid ^= true,
            Order::Snap => bench.snaps ^= true,
            Order::Art(art) => {
                bench.art = Some(art);
                bench.tool = if matches!(bench.tool, Tool::Rectangle | Tool::Fill) {
                    bench.tool
                } else {
                    Tool::Brush
                };
            }
            Order::Flags(flags) => bench.flags = flags,
            Order::Search(text) => self.panels.search(text),
            Order::AddLibrary(path) => {
                self.panels.forget_palette();
                document.edit("step.add_library", |map| {
                    map.add_library(cx.assets(), &absolute(&path)?.to_string_lossy())
                })?;
            }
            Order::AddPicture(path) => {
                self.panels.forget_palette();
                document.edit("step.add_picture", |map| {
                    map.add_picture(cx.assets(), absolute(&path)?).map(|art| bench.art = Some(art))
                })?;
            }
            Order::Region(region) => {
                let chosen = bench.chosen;
                document.edit_layer("step.edit_region", *layer, |layer| {
                    if let (Content::Regions(regions), Some(index)) = (&mut layer.content, chosen) {
                        regions[index] = region;
                    }
                })?;
            }
            Order::Sheet(image) => form::open(cx, art::sheet_draft(document, image)?)?,
            Order::Import(image, answers) => {
                art::import(document, &image, &answers)?;
                self.panels.forget_palette();
                dialogs::close(cx)?;
            }
            Order::Properties => {
                let item = bench.chosen.ok_or_else(|| Error::other("error.no_object"))?;
                form::open(cx, art::object_draft(document, *layer, item)?)?;
            }
            Order::Rewrite(map) => {
                document.edit_files("step.properties", Vec::new(), Some(map))?;
                dialogs::close(cx)?;
            }
            Order::ShareDepthLine => {
                let prop = bench.prop().cloned().ok_or_else(|| Error::other("error.no_object"))?;
                art::share_depth_line(&mut bench.document, prop.art.id())?;
            }
            Order::Topic(topic) => {
                if let Some(floor) = Floor::of(document) {
                    form::open(cx, floor.draft(document, topic)?)?;
                }
            }
            Order::Refile(path, file) => {
                document.edit_files("step.form", vec![(path, file)], None)?;
                dialogs::close(cx)?;
            }
            order => layers::edit(bench, order)?,
        }
        Ok(())
    }

    fn use_clipboard(&mut self, bench: &mut Workbench, order: &Order) -> Result<()> {
        let copied =
            bench.selection.and_then(|area| Clipping::copy(&bench.document, bench.layer, area));
        if matches!(order, Order::Copy | Order::Cut) {
            self.clipboard = copied.clone().or(self.clipboard.take());
        }
        if matches!(order, Order::Copy) {
            return Ok(());
        }
        bench.check_unlocked()?;
        let (layer, cell) = (bench.layer, bench.cell());
        bench.document.undo.begin(if matches!(order, Order::Paste) {
            "step.paste"
        } else {
            "step.delete"
        });
        let outcome = match (order, &self.clipboard, copied, bench.chosen) {
            (Order::Paste, Some(clipping), ..) => clipping
                .paste(&mut bench.document, layer, cell)
                .map(|area| (bench.selection, bench.tool) = (Some(area), Tool::Select)),
            (Order::Cut | Order::Delete, _, Some(copied), _) => {
                copied.remove(&mut bench.document, layer)
            }
            (Order::Delete, _, _, Some(item)) => bench.remove(item),
            _ => Ok(()),
        };
        bench.document.undo.end();
        outcome
    }
}
