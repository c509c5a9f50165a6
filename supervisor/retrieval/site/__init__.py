"""Follows the sites that an index names. A visit fills a mirror on disk, and a build reads only the mirror."""
