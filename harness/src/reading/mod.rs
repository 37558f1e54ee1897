//! Reads places from an executor's images, as the model would.

mod picture;

pub use picture::{decode, read_picture};
