from tests.web.browser import check_page


def test_a_missing_page_offers_the_way_back(phone):
    assert phone.goto("/nowhere").status == 404
    check_page(phone, "missing")


def test_the_guide_is_a_page_of_the_site(phone, client):
    phone.goto("/learn/guide")
    check_page(phone, "guide")
    phone.get_by_role("article").get_by_role("link", name="rules").click()
    assert phone.title() == "The rules of Badugi · Badugi"
    assert client.get("/learn/..%2Fpyproject.toml").status_code == 404
