//! What the API server accepts, and what it then stores.
