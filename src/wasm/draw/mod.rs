//! Draws a world on a canvas's 2D context.
//!
//! Planes, the grid and shadows lie behind everything else, so they are batched canvas paths. Objects and links go
//! through a small rasteriser with a depth buffer, and reach the canvas as one `ImageData`. No order of whole paths
//! can show an axle through a wheel or a spring entering a ball, and a pile of paths is slow.

mod color;
mod flat;
mod four;
mod links;
mod objects;
mod painter;
mod polygon;
mod raster;
mod round;
mod shadows;
mod solids;
mod terrain;
mod view;
