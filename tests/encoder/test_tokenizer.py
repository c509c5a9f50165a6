from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from supervisor.encoder.tokenizer import RULES, pack_tokenizer, tokenizer_in

SPECIAL = ["<s>", "</s>", "<unk>"]
PIECES = ["▁", "a", "b", "ab", "ba", "aa", "aaa", "▁a", "▁ab", "0", "00", "환", "환불", "▁환", "ü", "fi", "😀", "zq"]
ODD = [" ", "\u00a0", "\n", "\0", "\u200d", "🫨", "ﬁ", "u\u0308", "불", "z", "＜unk＞", "＜s＞"]
texts = st.lists(st.sampled_from(SPECIAL + PIECES + ODD) | st.characters(codec="utf-8"), max_size=12).map("".join)


def save_tokenizer(tokenizer, folder):
    tokenizer.save(str(folder / RULES))
    pack_tokenizer(folder)


def around(model):
    tokenizer = Tokenizer(model)
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    tokenizer.add_special_tokens(SPECIAL)
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", pair="<s> $A </s> $B:1 </s>:1", special_tokens=[("<s>", 0), ("</s>", 1)]
    )
    return tokenizer


def unigram(**options):
    scored = [(piece, 0.0) for piece in SPECIAL] + [(piece, -2.0 - n % 3) for n, piece in enumerate(PIECES)]
    return around(models.Unigram([*scored, ("<0x7A>", -9.0), ("▁b", -20.0)], unk_id=2, **options))


def read(encoding):
    return encoding.ids, encoding.offsets, encoding.type_ids


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    save_tokenizer(unigram(), folder := tmp_path_factory.mktemp("tokenizer"))
    return folder


def test_the_vocabulary_is_moved_out_of_the_rules(folder):
    assert set(tokenizer_in(folder).get_vocab()) == set(SPECIAL)


def test_ids_and_offsets_are_those_of_the_whole_tokenizer(folder):
    whole, light = unigram(), tokenizer_in(folder)

    @settings(max_examples=300, deadline=None, database=None)
    @given(texts, texts)
    def check(text, other):
        assert read(light.encode(text)) == read(whole.encode(text))
        assert read(light.encode(text, other)) == read(whole.encode(text, other))

    check()


def test_threads_share_a_tokenizer_that_cuts_long_pairs(folder):
    whole, light = unigram(), tokenizer_in(folder)
    whole.enable_truncation(12)
    light.enable_truncation(12)
    passages = ["ab 환불 00 " * n for n in range(50)]
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda passage: read(light.encode("aaa", passage)), passages))
    assert found == [read(whole.encode("aaa", passage)) for passage in passages]


@pytest.mark.parametrize(
    "whole",
    [
        unigram(byte_fallback=True),
        around(models.WordPiece({piece: n for n, piece in enumerate([*SPECIAL, "▁a", "##b"])}, unk_token="<unk>")),
    ],
)
def test_other_kinds_of_tokenizer_are_kept_whole(whole, tmp_path):
    save_tokenizer(whole, tmp_path)
    assert read(tokenizer_in(tmp_path).encode("ab z 환불")) == read(whole.encode("ab z 환불"))
