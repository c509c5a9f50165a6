title: our products
description: What Northwind sells, its prices and its stock.
tools: [get_product, list_products]
