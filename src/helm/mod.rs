//! The client side of `helm template`.
