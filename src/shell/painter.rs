//! Draws a `Frame`. Everything is a textured mesh with premultiplied alpha: the stage goes to a
//! small target that is then scaled up, which software GL does far faster than large sprites.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use egui::epaint::{self, ImageDelta, Primitive};
use image::RgbaImage;
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use crate::app::{Frame, Panels};
use crate::view::art::Picture;
use crate::view::stage::STAGE;
use crate::view::{self, Batch, Colour, Quad};

/// The most vertices in one draw call, which may have half as many indices again.
pub const BATCH: usize = 2048;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position; attribute vec2 texcoord; attribute vec4 color0;
varying highp vec2 uv; varying lowp vec4 tint;
uniform mat4 Model; uniform mat4 Projection;
void main() { gl_Position = Projection * Model * vec4(position, 1); uv = texcoord; tint = color0 / 255.0; }";

const FRAGMENT_SHADER: &str = "#version 100
varying highp vec2 uv; varying lowp vec4 tint;
uniform sampler2D Texture;
void main() { gl_FragColor = tint * texture2D(Texture, uv); }";

pub struct Painter {
    blending: Material,
    stage: RenderTarget,
    /// Only while the app draws on a surface of another size than the window.
    surface: Option<(view::Rect, RenderTarget)>,
    /// A texture for each picture, for as long as the app keeps the picture.
    pictures: Vec<(Weak<RgbaImage>, Texture2D)>,
    panel_textures: HashMap<egui::TextureId, Texture2D>,
    mesh: Mesh,
}

impl Painter {
    pub fn new() -> Result<Self, macroquad::Error> {
        let over = BlendState::new(
            Equation::Add,
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let pipeline_params = PipelineParams { color_blend: Some(over), ..Default::default() };
        let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let blending =
            load_material(source, MaterialParams { pipeline_params, ..Default::default() })?;
        let stage = target(STAGE, FilterMode::Nearest);
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        let (pictures, panel_textures) = Default::default();
        Ok(Self { blending, stage, surface: None, pictures, panel_textures, mesh })
    }

    pub fn paint(&mut self, frame: &Frame, (width, height): (i32, i32)) {
        self.pictures.retain(|(picture, _)| picture.strong_count() > 0);
        let [red, green, blue, alpha] = Colour::INK.0;
        let ink = Color::from_rgba(red, green, blue, alpha);
        gl_use_material(&self.blending);
        if let Some(stage) = &frame.stage {
            set_camera(&camera(STAGE, Some(self.stage.clone())));
            clear_background(ink);
            self.quads(&stage.quads);
        }
        let window = view::Rect::new(0, 0, width, height);
        // Panels cover all else, and are laid out for the window itself.
        let area = if frame.panels.is_some() { window } else { frame.surface };
        self.surface.take_if(|(held, _)| *held != area);
        let surface = (area != window).then(|| {
            self.surface.get_or_insert_with(|| (area, target(area, FilterMode::Linear))).1.clone()
        });
        set_camera(&camera(area, surface.clone()));
        clear_background(ink);
        if let Some(stage) = &frame.stage {
            self.use_texture(Some(self.stage.texture.clone()));
            self.quad(stage.area, Rect::new(0.0, 0.0, 1.0, 1.0), stage.tint);
        }
        self.quads(&frame.quads);
        if let Some(surface) = surface {
            set_camera(&camera(window, None));
            self.use_texture(Some(surface.texture));
            self.quad(window, Rect::new(0.0, 0.0, 1.0, 1.0), Colour::WHITE);
            self.flush();
        }
        if let Some(panels) = &frame.panels {
            self.panels(panels, window);
        }
    }

    fn quads(&mut self, quads: &[Quad]) {
        for Batch { picture, quads, .. } in view::batches(quads) {
            let texture = picture.map(|picture| self.texture(picture));
            let (w, h) = picture
                .map_or((1.0, 1.0), |picture| (picture.width() as f32, picture.height() as f32));
            self.use_texture(texture);
            for Quad { from, to, tint, .. } in quads {
                self.quad(
                    *to,
                    Rect::new(
                        from.x as f32 / w,
                        from.y as f32 / h,
                        from.w as f32 / w,
                        from.h as f32 / h,
                    ),
                    *tint,
                );
            }
        }
        self.flush();
    }

    fn quad(&mut self, to: view::Rect, uv: Rect, tint: Colour) {
        if self.mesh.vertices.len() + 4 >= BATCH {
            self.flush();
        }
        let first = self.mesh.vertices.len() as u16;
        self.mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
        for (y, v) in [(to.y, uv.top()), (to.bottom(), uv.bottom())] {
            for (x, u) in [(to.x, uv.left()), (to.right(), uv.right())] {
                self.mesh.vertices.push(vertex(vec2(x as f32, y as f32), vec2(u, v), tint.0));
            }
        }
    }

    fn texture(&mut self, picture: &Picture) -> Texture2D {
        if let Some((_, texture)) =
            self.pictures.iter().find(|(held, _)| held.as_ptr() == Arc::as_ptr(picture))
        {
            return texture.clone();
        }
        let premultiply = |&image::Rgba([r, g, b, a]): &image::Rgba<u8>| {
            let scaled = |channel| (u16::from(channel) * u16::from(a) / 255) as u8;
            [scaled(r), scaled(g), scaled(b), a]
        };
        let bytes: Vec<u8> = picture.pixels().flat_map(premultiply).collect();
        let texture =
            Texture2D::from_rgba8(picture.width() as u16, picture.height() as u16, &bytes);
        texture.set_filter(FilterMode::Nearest);
        self.pictures.push((Arc::downgrade(picture), texture.clone()));
        texture
    }

    fn panels(&mut self, panels: &Panels, window: view::Rect) {
        for (id, delta) in &panels.textures.set {
            self.upload(*id, delta);
        }
        let scale = panels.pixels_per_point;
        let mut clipped_to = window;
        for shape in &panels.shapes {
            let Primitive::Mesh(mesh) = &shape.primitive else { continue };
            let whole = egui::Rect::from_min_max(
                egui::Pos2::ZERO,
                egui::pos2(window.w as f32, window.h as f32),
            );
            let clip = (shape.clip_rect * scale).intersect(whole);
            let (min, max) = (clip.min.round(), clip.max.round());
            let area = view::Rect::new(
                min.x as i32,
                min.y as i32,
                (max.x - min.x) as i32,
                (max.y - min.y) as i32,
            );
            if area.w <= 0 || area.h <= 0 {
                continue;
            }
            self.use_texture(self.panel_textures.get(&mesh.texture_id).cloned());
            if area != std::mem::replace(&mut clipped_to, area) {
                // A viewport clips as a scissor would, and macroquad offers it without `unsafe`.
                let viewport = Some((area.x, window.h - area.bottom(), area.w, area.h));
                set_camera(&Camera2D { viewport, ..camera(area, None) });
            }
            self.triangles(mesh, scale);
        }
        set_camera(&camera(window, None));
        for id in &panels.textures.free {
            self.panel_textures.remove(id);
        }
    }

    fn triangles(&mut self, mesh: &epaint::Mesh, scale: f32) {
        for batch in mesh.indices.chunks(BATCH / 3 * 3 - 3) {
            self.mesh.indices.extend(0..batch.len() as u16);
            self.mesh.vertices.extend(batch.iter().map(|&index| {
                let epaint::Vertex { pos, uv, color } = mesh.vertices[index as usize];
                vertex(vec2(pos.x, pos.y) * scale, vec2(uv.x, uv.y), color.to_array())
            }));
            self.flush();
        }
    }

    fn upload(&mut self, id: egui::TextureId, delta: &ImageDelta) {
        let bytes = match &delta.image {
            egui::ImageData::Color(image) => {
                image.pixels.iter().flat_map(egui::Color32::to_array).collect()
            }
            egui::ImageData::Font(image) => {
                image.srgba_pixels(None).flat_map(|pixel| pixel.to_array()).collect()
            }
        };
        let image =
            Image { bytes, width: delta.image.width() as u16, height: delta.image.height() as u16 };
        if let (Some([x, y]), Some(texture)) = (delta.pos, self.panel_textures.get(&id)) {
            return texture.update_part(
                &image,
                x as i32,
                y as i32,
                image.width.into(),
                image.height.into(),
            );
        }
        let texture = Texture2D::from_image(&image);
        texture.set_filter(match delta.options.magnification {
            egui::TextureFilter::Nearest => FilterMode::Nearest,
            egui::TextureFilter::Linear => FilterMode::Linear,
        });
        self.panel_textures.insert(id, texture);
    }

    fn use_texture(&mut self, texture: Option<Texture2D>) {
        self.flush();
        self.mesh.texture = texture;
    }

    fn flush(&mut self) {
        if !self.mesh.indices.is_empty() {
            draw_mesh(&self.mesh);
        }
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
    }
}

fn target(size: view::Rect, filter: FilterMode) -> RenderTarget {
    let plain = RenderTargetParams { sample_count: 0, depth: false };
    let target = render_target_ex(size.w as u32, size.h as u32, plain);
    target.texture.set_filter(filter);
    target
}

fn vertex(position: Vec2, uv: Vec2, color: [u8; 4]) -> Vertex {
    Vertex { position: position.extend(0.0), uv, color, normal: Vec4::ZERO }
}

/// A camera that shows `area` with y growing downwards.
fn camera(area: view::Rect, render_target: Option<RenderTarget>) -> Camera2D {
    let (corner, size) = (vec2(area.x as f32, area.y as f32), vec2(area.w as f32, area.h as f32));
    Camera2D { target: corner + size / 2.0, zoom: 2.0 / size, render_target, ..Default::default() }
}
