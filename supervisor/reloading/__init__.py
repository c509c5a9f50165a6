"""Takes a changed workspace into every worker and replica, while they serve."""
