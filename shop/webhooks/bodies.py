"""A piece of news as each service takes it. Its text holds users' words, so none of it may count as markup."""

import hmac
import json
import re
from base64 import b64decode, b64encode
from datetime import datetime
from html import escape
from secrets import token_bytes

from economy.text.messages import excerpt
from shop.models import Post, Service

_SECRET_PREFIX = "whsec_"
# Escaping can double it, and Discord takes 2,000 characters with the link.
_LONGEST_TEXT = 700
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|:(?=//)|^[#+-]|(?<=\d)\.(?= )")
_DISCORD_WITHOUT_PREVIEWS = 1 << 2


def new_secret() -> str:
    return _SECRET_PREFIX + b64encode(token_bytes(32)).decode()


def body_of(post: Post) -> bytes:
    # A zero-width space after the @ also holds at the services that only imitate these two.
    text, url = excerpt(post.news["text"], _LONGEST_TEXT).replace("@", "@\u200b"), post.news["url"]
    match post.webhook.service:
        case Service.SLACK:
            document = {"text": escape(f"{text}\n{url}", quote=False), "mrkdwn": False, "unfurl_links": False}
        case Service.DISCORD:
            document = {
                "content": _DISCORD_MARKUP.sub(r"\\\g<0>", text) + f"\n{url}",
                "allowed_mentions": {"parse": []},
                "flags": _DISCORD_WITHOUT_PREVIEWS,
            }
        case _:
            document = post.news
    return json.dumps(document).encode()


def signature_headers(post: Post, body: bytes, now: datetime) -> dict[str, str]:
    """By the Standard Webhooks scheme, for which receivers can use a library."""
    if not (secret := post.webhook.secret):
        return {}
    sent_at = str(int(now.timestamp()))
    key, signed = b64decode(secret.removeprefix(_SECRET_PREFIX)), f"{post.uid}.{sent_at}.".encode() + body
    signature = b64encode(hmac.digest(key, signed, "sha256")).decode()
    return {"webhook-id": post.uid, "webhook-timestamp": sent_at, "webhook-signature": f"v1,{signature}"}
