access: public
