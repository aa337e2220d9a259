from urllib.parse import urlsplit

from click.testing import CliRunner

from tutor.cli import main


def reset(*arguments):
    return CliRunner().invoke(main, ["admin", "reset", *arguments])


def test_with_no_admin_it_prints_the_link_that_makes_one(client_for):
    assert "Set up Latent Tutor" in client_for().get(urlsplit(reset().stdout.strip()).path).text


def test_it_lets_the_admin_back_in(client_for, make_staff):
    make_staff("admin", "admin-a")
    link, client = reset("--port", "8080").stdout.strip(), client_for()
    assert link.startswith("http://127.0.0.1:8080/reset/")
    client.post(urlsplit(link).path, data={"password": "a new phrase"})
    assert client.get("/admin").status_code == 200


def test_with_several_admins_it_names_them(make_staff):
    make_staff("admin", "admin-a")
    make_staff("admin", "admin-b")
    for result in (reset(), reset("nobody")):
        assert result.exit_code == 1
        assert "admin-a, admin-b" in result.stderr
    assert "/reset/" in reset("Admin-B").stdout
