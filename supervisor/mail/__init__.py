"""Mail that the server sends by itself: codes to sign in with, and word of unread answers."""
