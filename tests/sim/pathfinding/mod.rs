//! Routes and the path caches.

mod cache;
mod routes;
