description: The customer's profile and default address.
tools: [get_user_details, modify_user_address, find_user_id_by_email, find_user_id_by_name_zip]
instructions: The customer is already signed in. Help with their own account only.
