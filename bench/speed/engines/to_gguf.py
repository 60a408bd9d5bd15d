"""Writes a SmolLM checkpoint in bfloat16, as llama.cpp's own converter does. Usage: to_gguf.py FOLDER FILE."""

import json
import sys
from pathlib import Path

import gguf  # pyright: ignore[reportMissingImports]
import numpy as np

folder, target = map(Path, sys.argv[1:])
config = json.loads((folder / "config.json").read_text())
tokenizer = json.loads((folder / "tokenizer.json").read_text())
heads, kv_heads = config["num_attention_heads"], config["num_key_value_heads"]

writer = gguf.GGUFWriter(target, config["model_type"])
writer.add_file_type(gguf.LlamaFileType.MOSTLY_BF16)
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(heads)
writer.add_head_count_kv(kv_heads)
writer.add_rope_freq_base(config["rope_theta"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

controls = {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
vocabulary: dict[str, int] = tokenizer["model"]["vocab"] | {text: at for at, text in controls.items()}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre({"llama": "smollm", "smollm3": "smaug-bpe"}[config["model_type"]])
writer.add_token_list(sorted(vocabulary, key=vocabulary.__getitem__))
writer.add_token_types([gguf.TokenType["CONTROL" if at in controls else "NORMAL"] for at in range(len(vocabulary))])
writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]])
writer.add_bos_token_id(config["bos_token_id"])
writer.add_eos_token_id(config["eos_token_id"])
writer.add_add_bos_token(False)

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
for shard in sorted(folder.glob("*.safetensors")):
    # NumPy has no bfloat16, so no library reads this file without PyTorch.
    stored = np.memmap(shard, np.uint8, "r")
    start = 8 + int(stored[:8].view(np.uint64)[0])
    header = json.loads(stored[8:start].tobytes())
    header.pop("__metadata__", None)
    for name, entry in header.items():
        begin, end = (start + offset for offset in entry["data_offsets"])
        halves = stored[begin:end].view(np.uint16).reshape(entry["shape"])
        # llama.cpp rotates neighbouring features, where transformers rotates a head's two halves.
        if count := {"q_proj": heads, "k_proj": kv_heads}.get(name.split(".")[-2]):
            halves = halves.reshape(count, 2, -1, halves.shape[1]).swapaxes(1, 2).reshape(halves.shape)
        own_name = names.get_name(name, try_suffixes=[".weight"])
        if halves.ndim == 2:
            writer.add_tensor(own_name, halves, raw_dtype=gguf.GGMLQuantizationType.BF16)
        else:
            writer.add_tensor(own_name, (halves.astype(np.uint32) << 16).view(np.float32))

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
