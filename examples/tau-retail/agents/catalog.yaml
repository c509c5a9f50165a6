description: Products, their variants, prices and availability.
tools: [list_all_product_types, get_product_details, get_item_details, calculate]
instructions: Give no recommendations or opinions.
