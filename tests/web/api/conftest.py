import pytest

from tutor.accounts.api_tokens import issue_token


@pytest.fixture
def api_for(app, session):
    """A client that carries a token of this user's. CSRF checks stay on, as the API must not need them."""

    def make(user):
        client = app.test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {issue_token(session, user, 'tests')}"
        session.commit()
        return client

    return make
