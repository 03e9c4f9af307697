import pytest

from sitebuild.ocr_models import prepare_models


@pytest.fixture(scope="package", autouse=True)
def models():
    return prepare_models()
