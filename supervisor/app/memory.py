"""Gives back what a workspace, or training on one, has left behind."""

import ctypes
import gc


def give_memory_back() -> None:
    gc.collect()  # a workspace's parts refer to each other
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # glibc keeps what is freed, in each thread's arena
        trim(0)
