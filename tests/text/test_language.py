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
def test_another_language(text):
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
def test_english_symbols_and_noise(text):
    assert not looks_foreign(text)
