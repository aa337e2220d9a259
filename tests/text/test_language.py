import pytest

from tutor.text.language import looks_foreign


@pytest.mark.parametrize(
    "text",
    [
        "La memoria RAM pierde su contenido cuando se apaga",
        "Der Speicher ist schneller als die Festplatte",
        "la mémoire est plus rapide que le disque",
        "Память быстрее диска",
        "内存比硬盘快",
    ],
)
def test_text_in_another_language_looks_foreign(text):
    assert looks_foreign(text)


@pytest.mark.parametrize(
    "text",
    [
        "ram erasd when powr off",
        "jkl jkl qqq",
        "RAM is hold program which running",
        "λ = v / f",
        "de Broglie wavelength",
        "",
        "🙂",
    ],
)
def test_english_and_symbols_and_noise_do_not_look_foreign(text):
    assert not looks_foreign(text)
