"""An exported model's tokenizer.

Loaded whole, a multilingual Unigram vocabulary takes 250 MB and a second. So the export moves it into a trie of
1 MB, and the Hugging Face tokenizer keeps the rest: normalising, special tokens, offsets, pairs and truncation.
"""

import json
import math
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np
from tokenizers import PreTokenizedString, Token, Tokenizer
from tokenizers.pre_tokenizers import PreTokenizer, Sequence

RULES, TRIE = "tokenizer.json", "pieces.marisa"
UNKNOWN_PENALTY = 10
"""Below the rarest piece's score, as in SentencePiece."""


def tokenizer_in(folder: Path) -> Tokenizer:
    """It neither pads nor cuts."""
    tokenizer = Tokenizer.from_file(str(folder / RULES))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    if (folder / TRIE).exists():
        tokenizer.pre_tokenizer = Sequence([tokenizer.pre_tokenizer, PreTokenizer.custom(Unigram(folder))])
    return tokenizer


def pack_tokenizer(folder: Path) -> None:
    rules = json.loads(saved := (folder / RULES).read_text(encoding="utf-8"))
    model = rules["model"]
    if (
        model["type"] == "Unigram"
        and rules["pre_tokenizer"]
        and not model["byte_fallback"]
        and model["unk_id"] is not None
    ):
        # As the library would load it: its parser can change a score's last bit, which decides between equal cuts.
        _save_pieces(Tokenizer.from_str(saved), folder)
        added = {token["content"]: token["id"] for token in rules["added_tokens"]}
        rules["model"] = {"type": "WordLevel", "vocab": added, "unk_token": model["vocab"][model["unk_id"]][0]}
    (folder / RULES).write_text(json.dumps(rules))


def _save_pieces(tokenizer: Tokenizer, folder: Path) -> None:
    model, cut = json.loads(tokenizer.to_str())["model"], tokenizer.model.tokenize
    id_of = {piece: number for number, (piece, _) in enumerate(model["vocab"])}
    trie = marisa_trie.Trie(id_of, num_tries=1)
    trie.save(str(folder / TRIE))
    pieces = [trie.restore_key(key) for key in range(len(trie))]
    arrays = {
        "ids": np.array([id_of[piece] for piece in pieces], np.int32),
        "scores": np.array([model["vocab"][id_of[piece]][1] for piece in pieces]),
        "whole": np.array([len(cut(piece)) == 1 for piece in pieces]),
        "limits": np.array([model["unk_id"], max(map(len, pieces))]),
    }
    for name, array in arrays.items():
        np.save(folder / f"pieces.{name}.npy", array)


class Unigram:
    """Cuts each word into its likeliest pieces, exactly as `tokenizers.models.Unigram` does."""

    def __init__(self, folder: Path) -> None:
        def mapped(name: str) -> Any:
            """By the trie's own keys. A memoryview gives plain numbers, and quickly."""
            return np.load(folder / f"pieces.{name}.npy", mmap_mode="r").data

        self._trie = marisa_trie.Trie().mmap(str(folder / TRIE))
        self._ids, self._scores, self._stay_whole = mapped("ids"), mapped("scores"), mapped("whole")
        self._unknown, self._longest = mapped("limits")
        self._unknown_score = float(np.min(self._scores)) - UNKNOWN_PENALTY

    def pre_tokenize(self, words: PreTokenizedString) -> None:
        """Words that have their tokens are passed over by the tokenizer's own model."""
        words.tokenize(self._tokens)

    def _tokens(self, word: str) -> list[Token]:
        if (key := self._trie.get(word)) is not None and self._stay_whole[key]:  # as most words do
            return [Token(self._ids[key], word, (0, len(word.encode())))]
        tokens, start = [], 0
        for piece in self._pieces(word):
            key, end = self._trie.get(piece), start + len(piece.encode())
            tokens.append(Token(self._unknown if key is None else self._ids[key], piece, (start, end)))
            start = end
        return tokens

    def _pieces(self, word: str) -> list[str]:
        """Unknown characters in a row make one piece."""
        pieces: list[str] = []
        last, end, was_unknown = self._best_cuts(word), len(word), False
        while end:
            start, number = last[end]
            if number == self._unknown and was_unknown:
                pieces[-1] = word[start:end] + pieces[-1]
            else:
                pieces.append(word[start:end])
            end, was_unknown = start, number == self._unknown
        return pieces[::-1]

    def _best_cuts(self, word: str) -> list[tuple[int, int]]:
        """For each place, the start and the id of the last piece on the best way there (Viterbi)."""
        prefixes, ids, scores = self._trie.iter_prefixes_with_ids, self._ids, self._scores
        best, last = [0.0] + [-math.inf] * len(word), [(0, 0)] * (len(word) + 1)
        for start in range(len(word)):
            so_far, is_known = best[start], False
            for piece, key in prefixes(word[start : start + self._longest]):
                end, score = start + len(piece), so_far + scores[key]
                is_known |= end == start + 1
                if score > best[end]:
                    best[end], last[end] = score, (start, ids[key])
            if not is_known and so_far + self._unknown_score > best[start + 1]:
                best[start + 1], last[start + 1] = so_far + self._unknown_score, (start, self._unknown)
        return last
