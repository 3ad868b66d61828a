from tests.web.browser import check_page


def test_a_missing_page_offers_the_way_back(phone):
    assert phone.goto("/nowhere").status == 404
    check_page(phone, "missing")
