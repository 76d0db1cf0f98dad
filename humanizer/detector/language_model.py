"""How much more predictable a text is to a language model than the model's own samples would be."""

from humanizer import local

DEFAULT_LANGUAGE_MODEL = "openai-community/gpt2"
_TOKENS = 160


def curvature(name: str, text: str) -> float:
    """Fast-DetectGPT's statistic (Bao et al., 2024) on the text's opening. Machines score higher."""
    tokenizer, model = local.load(name, "AutoModelForCausalLM")
    import torch

    tokens = tokenizer(text, return_tensors="pt", truncation=True, max_length=_TOKENS).input_ids
    with torch.inference_mode():
        logs = model(tokens, use_cache=False).logits[0, :-1].log_softmax(-1)
        weighted = logs.exp() * logs
        expected = weighted.sum(-1)
        variance = (weighted * logs).sum(-1) - expected**2
        found = logs.gather(-1, tokens[0, 1:, None])
        return float((found.sum() - expected.sum()) / variance.sum().clamp(min=1e-6).sqrt())
