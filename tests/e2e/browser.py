"""A headless browser: Chromium, or with ARBITRO_BROWSER=firefox that, which has no log and no touch."""

import os
import shutil
import urllib.parse

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.select import Select

from harness import wait_until


IN_FIREFOX = os.environ.get("ARBITRO_BROWSER") == "firefox"


class Browser:
    def __init__(self, downloads):
        self.downloads = downloads
        self.driver = self.firefox() if IN_FIREFOX else self.chromium()
        self.script = self.driver.execute_script

    def firefox(self):
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        options.add_argument("--headless")
        for name, value in {"browser.download.folderList": 2, "browser.download.dir": str(self.downloads),
                            "browser.download.alwaysOpenPanel": False,  # It would take the focus.
                            "network.proxy.type": 0, "network.dns.forceResolve": "127.0.0.1"}.items():
            options.set_preference(name, value)
        return webdriver.Firefox(service=FirefoxService(shutil.which("geckodriver"), log_path=os.devnull),
                                 options=options)

    def chromium(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or shutil.which("chromium-browser")
        for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync", "disable-dev-shm-usage", "no-proxy-server", "lang=en",
                     "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] + ["no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(f"--{flag}")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                               {"behavior": "allow", "downloadPath": str(self.downloads)})
        return driver

    def saved(self, name):
        """The bytes of a download, which is then deleted."""
        file = self.downloads / name
        wait_until(lambda: file.exists() and file.stat().st_size > 0 and len(list(self.downloads.iterdir())) == 1)
        content = file.read_bytes()
        file.unlink()
        return content

    def resize(self, width, height, touch=False):
        if IN_FIREFOX:
            across, down = self.script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
            return self.driver.set_window_size(width + across, height + down)
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": touch})

    def open(self, site, *parts):
        """`site` is a tournament's results or a URL."""
        self.driver.get(site if isinstance(site, str) else (site.folder / "site/index.html").as_uri())
        self.go(*parts)

    def go(self, *parts):
        self.script("location.hash = arguments[0]", "/" + "/".join(urllib.parse.quote(str(p), "") for p in parts))
        self.settle()

    def settle(self):
        wait_until(lambda: self.script("return document.querySelector('main').dataset.address === location.hash"))

    def texts(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def chord(self, modifier, key):
        webdriver.ActionChains(self.driver).key_down(modifier).send_keys(key).key_up(modifier).perform()

    def text(self, selector):
        return " ".join(" ".join(self.texts(selector)).split())

    def wait_for(self, selector, words):
        wait_until(lambda: words in self.text(selector))

    def reload(self):
        self.driver.refresh()
        self.settle()

    def choose(self, selector, label):
        Select(self.driver.find_element("css selector", selector)).select_by_visible_text(label)
        self.settle()

    def measure(self, selector, expression):
        """A JavaScript expression of the first such element, `e`, and its box, `box`."""
        return self.script("const e = document.querySelector(arguments[0]), box = e.getBoundingClientRect();"
                           f"return {expression}", selector)

    def in_sight(self, selector):
        return self.measure(selector, "box.width > 0 && box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight "
                                      "&& box.right <= innerWidth")

    def font_size(self, selector):
        return self.measure(selector, "parseFloat(getComputedStyle(e).fontSize)")

    def swipe(self, selector, across):
        x, y = self.measure(selector, "[box.x + box.width / 2, box.y + box.height / 2]")
        for step, kind in enumerate(["touchStart"] + ["touchMove"] * 4 + ["touchEnd"]):
            points = [] if kind == "touchEnd" else [{"x": x + across * step / 4, "y": y}]
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def leave(self):
        """Returns what the pages logged."""
        self.script("try { localStorage.clear() } catch {}")
        self.driver.get("about:blank")
        return self.log()

    def log(self):
        return [] if IN_FIREFOX else [entry["message"] for entry in self.driver.get_log("browser")]
