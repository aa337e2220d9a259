pytest_plugins = [
    "tests.fixtures.installation",
    "tests.fixtures.web",
    "tests.fixtures.browser",
    "tests.fixtures.classes",
    "tests.fixtures.clock",
    "tests.fixtures.editor",
    "tests.fixtures.jobs",
    "tests.fixtures.lti",
    "tests.fixtures.studies",
    "tests.fixtures.serving",
    "tests.fixtures.review",
    "tests.fixtures.research",
]
