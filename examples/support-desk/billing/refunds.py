import os
from typing import Annotated, Literal

import httpx
from mcp.server.fastmcp import FastMCP
from pydantic import Field

mcp = FastMCP("billing")


@mcp.tool()
def refund_order(
    order_id: str,
    cents: Annotated[int, Field(gt=0, description="At most what is left of the payment.")],
    reason: Literal["damaged", "late", "returned", "goodwill"],
) -> str:
    """Refund part or all of an order to the card that paid for it."""
    refund = {"order": order_id, "cents": cents, "reason": reason}
    return httpx.post(f"{os.environ['SHOP_API']}/refunds", json=refund).raise_for_status().text


if __name__ == "__main__":
    mcp.run()
