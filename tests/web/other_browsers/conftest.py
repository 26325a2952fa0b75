import pytest

from tests.web.other_browsers.drivers import Firefox, WebKit


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def browser(request, tmp_path_factory):
    if not request.param.program:
        pytest.skip("scripts/other_browsers.sh installs it")
    with request.param() as browser:
        browser.start(tmp_path_factory.mktemp("browser"))
        yield browser
